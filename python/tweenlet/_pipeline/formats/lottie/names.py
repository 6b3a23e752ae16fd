"""What Lottie's terse keys mean, by the kind of object that holds them."""

_TRANSFORM = {
    "a": "anchor",
    "p": "position",
    "s": "scale",
    "r": "rotation",
    "o": "opacity",
    "sk": "skew",
    "sa": "skew_axis",
    "rx": "rotation_x",
    "ry": "rotation_y",
    "rz": "rotation_z",
    "or": "orientation",
    "so": "start_opacity",
    "eo": "end_opacity",
}
_PAINT = {"c": "color", "o": "opacity", "w": "width", "ml2": "miter_limit"}
_GRADIENT = _PAINT | {"s": "start", "e": "end", "g": "gradient", "h": "highlight_length", "a": "highlight_angle"}
_RANGE = {"s": "start", "e": "end", "o": "offset"}
_FIGURE = {"p": "position", "s": "size", "r": "roundness"}

# A kind is a shape's `ty`, or else the key that the object lies under. An empty name adds nothing to the track's.
NAMES: dict[str, dict[str, str]] = {
    "layers": {"ks": "", "tm": "time_remap", "t": "", "pe": "perspective"},
    "ks": _TRANSFORM,
    "tr": _TRANSFORM,
    "masksProperties": {"pt": "path", "o": "opacity", "x": "expansion", "f": "feather"},
    "ef": {"v": "value"},
    "sy": {"c": "color", "o": "opacity", "s": "size", "a": "angle", "d": "distance"},
    # Shapes.
    "rc": _FIGURE,
    "el": _FIGURE,
    "sr": {
        "p": "position",
        "r": "rotation",
        "pt": "points",
        "or": "outer_radius",
        "os": "outer_roundness",
        "ir": "inner_radius",
        "is": "inner_roundness",
    },
    "sh": {"ks": "path"},
    "fl": _PAINT,
    "st": _PAINT,
    "gf": _GRADIENT,
    "gs": _GRADIENT,
    "g": {"k": ""},
    "d": {"v": "length"},
    "tm": _RANGE,
    "rp": {"c": "copies", "o": "offset", "tr": ""},
    "rd": {"r": "radius"},
    # Text, its animators' styles, and their selectors.
    "t": {"d": "text"},
    "a": _TRANSFORM | {"fc": "fill_color", "sc": "stroke_color", "sw": "stroke_width", "t": "tracking"},
    "animator": {"a": "", "s": "selector"},
    "s": _RANGE | {"a": "amount"},
}

# What the items of a list are, where its key does not say.
ITEMS = {
    "layers": "layer",
    "shapes": "shape",
    "it": "shape",
    "masksProperties": "mask",
    "ef": "effect",
    "a": "animator",
}
