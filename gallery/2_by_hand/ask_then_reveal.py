"""
Ask, then reveal
================

Each update stops three times: on the sample with no answer, on its score, and after the move. The
worksheet has the same updates, with the answers left blank.
"""

from perceptron_anim import Perceptron, TrainingRecorder, animate, datasets

recorder = TrainingRecorder(Perceptron(start=(2, -1, 0))).fit(*datasets.li_hang())
animation = animate(recorder, ask=True)
animation.save("quiz.gif")

# %%
print(animation.save("worksheet.md", worksheet=True).path.read_text("utf-8"))
