"""
In a web deck
=============

The printed slide goes into reveal.js, whose own keys then step through the updates. The video
carries the same story as subtitles, for those who missed the lecture.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

anim = animate(TrainingRecorder().fit(*datasets.li_hang()), duration=12)
print(anim.snippet(anim.save("run.html"), "reveal"))
anim.save("run.mp4", subtitles=True)
