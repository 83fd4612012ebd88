"""
The voted perceptron
====================

Every line so far has a vote for each visit that it lasted. The majority settles, and can bend,
while the working line goes on jumping.
"""

from perceptron_anim import TrainingRecorder, Voted, animate, datasets

recorder = TrainingRecorder(Voted()).fit(*datasets.linear(noise=40), epochs=4)
animate(recorder, duration=12).save("voted.gif")
