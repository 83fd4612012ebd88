import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from runs import inside

from perceptron_anim import Adaline, DeltaRegressor, Perceptron, TrainingRecorder, datasets
from perceptron_anim.run.pacing import Pace, plan
from perceptron_anim.run.timeline import thin


def with_updates(count, learner=None):
    """Every visit to the XOR gate is an update."""
    order = np.arange(count) % 4
    return inside(TrainingRecorder(learner).fit(*datasets.gate("xor"), order=order))


@pytest.mark.parametrize("fps", [1, 12, 20, 50])
@pytest.mark.parametrize("updates", [0, 1, 3, 30, 200, 10_000])
def test_the_default_pace_is_watchable(updates, fps):
    shots = plan([with_updates(updates)], Pace(fps))
    assert len(shots) <= 300
    assert sum(shot.ticks for shot in shots[:-1]) / fps <= 25
    assert shots[-1].ticks == 2 * fps
    assert shots[-1].moments[0].final
    assert (shots[0].moments[0].row, shots[-1].moments[0].row) == (0, updates)
    for row in range(1, min(updates, 3) + 1):
        assert sum(shot.ticks for shot in shots if shot.moments[0].visit == row) / fps >= 0.9
    assert not updates or shots[-2].moments[0].after == updates


def test_the_line_sweeps_between_states():
    first = [
        shot.moments[0].t for shot in plan([with_updates(5)], Pace()) if shot.moments[0].visit == 1
    ]
    first = sorted(set(first))
    assert (first[0], first[-1]) == (0, 1)
    assert 0 < np.diff(first).min() <= np.diff(first).max() < 0.15


@pytest.mark.parametrize("tween", [0, 1, 4])
def test_tween_counts_the_frames_between_states(tween):
    shots = plan([with_updates(6)], Pace(tween=tween))
    assert len(shots) == 6 * (tween + 1) + 1
    assert [shot.moments[0].row for shot in shots if shot.stop] == list(range(7))
    assert shots[-1].moments[0][3:5] == (6, True)  # the last update and the verdict


@given(st.integers(1, 3000), st.integers(2, 400), st.sampled_from([None, 0]), st.booleans())
def test_max_frames_holds_and_the_ends_are_kept(updates, cap, tween, gradual):
    history = with_updates(updates, Adaline() if gradual else None)
    rows = [shot.moments[0].row for shot in plan([history], Pace(tween=tween, max_frames=cap))]
    assert len(rows) <= cap
    assert (rows[0], rows[-1], rows) == (0, updates, sorted(rows))


def test_thinning_keeps_early_steps_densest():
    steps = thin(10_000, 100)
    assert steps[:13].tolist() == list(range(1, 14))
    assert (len(set(steps)), steps[-1]) == (100, 10_000)
    assert np.diff(steps)[20] < np.diff(steps)[-1]


def test_lifting_the_cap_shows_every_update_up_to_the_limit():
    shots = plan([with_updates(1000)], Pace(max_frames=None))
    assert {shot.moments[0].visit for shot in shots} == {None, *range(1, 1001)}
    for tween in (None, 0):
        with pytest.raises(ValueError, match="frames is over the limit of 20,000"):
            plan([with_updates(20_000)], Pace(tween=tween, max_frames=None))


def test_every_sample_and_epoch():
    history = inside(TrainingRecorder().fit(*datasets.li_hang()))
    for every, rows in (("sample", range(19)), ("epoch", range(0, 19, 3))):
        shots = plan([history], Pace(every=every, tween=0))
        assert [shot.moments[0].row for shot in shots] == list(rows)


def test_runs_share_a_clock_and_end_on_their_own_verdicts():
    shots = plan([with_updates(2, Perceptron(2)), with_updates(5)], Pace(tween=0))
    assert [[m.row for m in shot.moments] for shot in shots] == [[min(k, 2), k] for k in range(6)]
    assert [[m.final for m in shot.moments] for shot in shots[3::2]] == [
        [True, False],
        [True, True],
    ]


def seconds_of(shots, fps=20):
    return sum(shot.ticks for shot in shots) / fps


@settings(max_examples=150)
@given(
    st.sampled_from([0, 1, 2, 7, 40, 900]),
    st.booleans(),
    st.floats(0.9, 90),
    st.sampled_from([5, 20, 50]),
    st.sampled_from(
        [
            {},
            {"tween": 0},
            {"max_frames": 9},
            {"max_frames": None},
            {"every": "epoch"},
            {"ask": True},
            {"hold": 0},
        ]
    ),
)
def test_a_duration_is_kept_to_within_a_frame(updates, gradual, duration, fps, more):
    run = with_updates(updates, Adaline() if gradual else None)
    shots = plan([run], Pace(fps, duration=duration, **more))
    assert seconds_of(shots, fps) == pytest.approx(duration, abs=0.51 / fps)
    assert min(shot.ticks for shot in shots) >= 1
    assert len(shots) <= (more.get("max_frames", 300) or 20_000)
    assert shots[-1].moments[0].row == updates


@pytest.mark.parametrize("updates", [1, 3, 20, 300])
def test_a_cap_that_the_run_already_meets_changes_nothing(updates):
    usual = plan([with_updates(updates)], Pace())
    assert plan([with_updates(updates)], Pace(max_frames=len(usual))) == usual


def test_a_lower_cap_costs_smoothness_before_it_costs_an_update():
    shots = plan([with_updates(18)], Pace(max_frames=25))
    assert {shot.moments[0].visit for shot in shots} == {None, *range(1, 19)}


def test_time_goes_where_the_model_moves():
    X, y = datasets.regression()
    run = inside(TrainingRecorder(DeltaRegressor()).fit(X, y))
    shots = plan([run], Pace())[:-1]
    lines = run.states([shot.moments[0].row for shot in shots]) @ [[0, 1], [1, 1]]
    left = np.abs(lines - lines[-1]).mean(axis=1)
    left, ticks = left / left[0], np.array([shot.ticks for shot in shots])
    assert ticks[left > 0.97].sum() / 20 < 6
    assert ticks[left < 0.03].sum() / 20 < 4.5
    assert ticks[(left >= 0.03) & (left <= 0.97)].sum() > ticks.sum() / 2


def test_a_failing_run_does_not_strobe_and_sweeps_across_what_it_skips():
    X, y = datasets.xor()
    run = inside(TrainingRecorder().fit(X, y))
    ticks, shown = 0, 0
    for (moment,), length, stop in plan([run], Pace())[1:-1]:
        ticks += length
        assert run.updates[moment.before] == run.updates[shown]
        assert moment.visit is None or run.updates[moment.after] == run.updates[shown] + 1
        if stop:
            swapped = (run.predict(X, shown) != run.predict(X, moment.after)).mean()
            assert ticks / 20 >= 0.35 or swapped < 0.3
            ticks, shown = 0, moment.after
