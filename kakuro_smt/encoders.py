from encoders import *  # noqa: F403  (a wheel holds the encoders package itself in this place)
