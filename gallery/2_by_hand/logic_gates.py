"""
The logic gates
===============

AND, OR and NAND each need only a line. XOR is back at zero weights after every epoch, and would
go round that loop for ever.
"""

from perceptron_anim import TrainingRecorder, animate, datasets

gates = ["AND", "OR", "NAND", "XOR"]
runs = [TrainingRecorder().fit(*datasets.gate(gate), epochs=9) for gate in gates]
animate(*runs, labels=gates, title="Logic gates", size="square").save("gates.gif")
