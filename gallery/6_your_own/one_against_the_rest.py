"""
One against the rest
====================

A course's file as it comes: four kinds of tree and a row with a gap. The gap is skipped, three
kinds are kept, and ash is set against the other two.
"""

import io

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

table = io.StringIO("""length,width,kind
1.0,1.5,ash
4.0,4.5,elm
6.0,1.0,oak
2.0,1.0,ash
NA,2.5,ash
2.5,5.0,elm
5.5,2.5,oak
1.5,2.5,ash
1.0,0.5,yew
""")
X, y = datasets.load(table, skip_incomplete=True, keep=["ash", "elm", "oak"], positive="ash")
recorder = TrainingRecorder(Perceptron(0.2, start=(1, -1, 0)), standardize=True).fit(X, y)
animate(recorder).save("one_against_the_rest.gif")
