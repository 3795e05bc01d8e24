"""The client of Diorama, a 3D scene graph as a service. Start with `Scene`."""

from .assets import Asset, Picture
from .client import Client
from .controls import Button, Control
from .errors import DioramaError, DioramaWarning, Refused, Unreachable
from .events import Click, Contact, Drag
from .node import Node
from .results import Closest, Gap, Hit, Hits, Joint, Revision, Route, Simulation
from .scene import Scene
from .sensors import Capture, Scan, SeenObject

__all__ = [
    "Asset",
    "Button",
    "Capture",
    "Click",
    "Client",
    "Closest",
    "Contact",
    "Control",
    "DioramaError",
    "DioramaWarning",
    "Drag",
    "Gap",
    "Hit",
    "Hits",
    "Joint",
    "Node",
    "Picture",
    "Refused",
    "Revision",
    "Route",
    "Scan",
    "Scene",
    "SeenObject",
    "Simulation",
    "Unreachable",
]
