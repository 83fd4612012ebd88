"""
Your scikit-learn model
=======================

Any classifier with ``partial_fit`` can be the learner, behind a pipeline too. The picture stays in
the data's own units, and each batch's samples are ringed. For PyTorch, see :doc:`/models`.
"""

from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from perceptron_anim import TrainingRecorder, animate, datasets

model = make_pipeline(StandardScaler(), MLPClassifier((24,), learning_rate_init=0.08))
recorder = TrainingRecorder(model).fit(*datasets.moons(), epochs=12, batch=20, shuffle=True)
animate(recorder, duration=10).save("model.gif")
