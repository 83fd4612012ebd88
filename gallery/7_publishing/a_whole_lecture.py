"""
A whole lecture
===============

Ten slides in one file. Strings are title cards, and the suffix makes it a deck, a handout or a
player with chapters.
"""

from perceptron_anim import TrainingRecorder, animate, datasets, lesson, still, storyboard


def parts():
    by_hand = TrainingRecorder().fit(*datasets.li_hang())
    X, y = datasets.xor(60)
    line = TrainingRecorder().fit(X, y, epochs=20)
    curve = TrainingRecorder(features="quadratic").fit(X, y)
    yield "The perceptron\nOne rule, and where it stops working"
    yield animate(by_hand, title="Add each mistake to the weights", duration=12)
    yield storyboard(by_hand, title="Check it by hand", size="blog")
    yield "Why XOR fails"
    yield still(line, hide=["model"], title="Can one line split these?")
    yield animate(line, title="The line never settles", duration=6)
    yield "The fix\nGive the same rule more features"
    yield animate(curve, title="With products of the inputs", duration=6)
    yield still(line, curve, labels=["Two inputs", "With their products"], title="Side by side")
    yield "What to remember\nThe rule finds a separating line if there is one.\nFeatures bend it."


lecture = lesson(*parts())
lecture.save("lecture.pptx")
lecture.save("handout.pdf")
lecture.save("lecture.html", paused=True)
lecture.save("lecture.gif")
