"""
Li Hang's example
=================

Example 2.1 of *Statistical Learning Methods*: seven updates lead to w = (1, 1) and b = −3. The
storyboard shows them all for a handout.
"""

from perceptron_anim import TrainingRecorder, animate, datasets, storyboard

recorder = TrainingRecorder().fit(*datasets.li_hang())
animate(recorder).save("li_hang.gif")

# %%
storyboard(recorder, range(8), theme="print", size=(960, 600)).save("li_hang.png")
