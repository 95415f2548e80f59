"""Drivers with a personality, emotions, and senses that can miss things.

>>> import ca2rve
>>> town = ca2rve.Simulation(vehicles=40, seed=7).run(10)
>>> len(town.poses()), town.summary()["collisions"]
(40, 0)
"""

from ._drivers import CASE
from ._engine import ACTUATION, ANIMATION
from ._native import VERSION as __version__
from .emotion import Emotions, OccEmotions
from .emotion_models import Dimension, EmotionModel, OccModel
from .floor import Floor, People, Place
from .individual import Individual, Percept, Thing
from .laboratory import TASKS, calibrate, tasks
from .mapping import Fit, Mapping, Parameter
from .population import Population, prototypes
from .sensitivity import sensitivity
from .simulation import POSE, Simulation
from .study import Study
from .sweeps import simulate, sweep

__all__ = [
    "ACTUATION",
    "ANIMATION",
    "CASE",
    "POSE",
    "TASKS",
    "Dimension",
    "EmotionModel",
    "Emotions",
    "Fit",
    "Floor",
    "Individual",
    "Mapping",
    "OccEmotions",
    "OccModel",
    "Parameter",
    "People",
    "Percept",
    "Place",
    "Population",
    "Simulation",
    "Study",
    "Thing",
    "__version__",
    "calibrate",
    "prototypes",
    "sensitivity",
    "simulate",
    "sweep",
    "tasks",
]
