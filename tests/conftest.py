import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """An empty working folder for every test, so that parallel ones never share a file."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
