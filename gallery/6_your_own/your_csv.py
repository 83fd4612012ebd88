"""
Your own CSV
============

Column names become the axes and the labels become the legend; the id column is recognised and
skipped. The star is a new student, whose predicted result changes as the line moves.
"""

import io

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

table = io.StringIO("""id,hours,attendance,result
1,2,55,fail
2,9,90,pass
3,4,80,fail
4,7,70,pass
5,3,65,fail
6,6,95,pass
7,6,50,fail
8,10,60,pass
""")
X, y = datasets.load(table)  # or the path of your file
recorder = TrainingRecorder(Perceptron(0.3, start=(-1, 0.5, 0)), standardize=True).fit(X, y)
animate(recorder, predict=[(8, 82)], title="Perceptron on grades").save("grades.gif")
