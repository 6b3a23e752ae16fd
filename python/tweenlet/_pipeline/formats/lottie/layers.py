"""A composition's layers, read once however many copies of it the scene has."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

from tweenlet._model.prefabs import MAX_DEPTH, TINTS

from ..place import Place
from .assets import Pictures, Properties
from .curves import Curve, Span, as_clock
from .document import Composition, Document, Fields, name_of
from .easing import LINEAR
from .keyframes import bounded
from .transform import Transform

_PRECOMPOSITION, _SOLID, _IMAGE, _NULL, _CAMERA = 0, 1, 2, 3, 13
# From Tint on, those that players draw. The others are mostly controls for expressions.
_DRAWN_EFFECTS = range(20, 35)
_TRANSFORM_EFFECT = 35
# Later than any frame of a clip, and still exact to a millionth of a frame.
_FAR = 2.0**32


class Layer:
    """Its curves are of its composition's frames.

    Attributes:
        placement: The curves that the layers which it is the parent of inherit.
        presence: The curves that they do not.
        picture: The properties of a solid or an image.
        content: What a precomposition shows.
    """

    def __init__(self, fields: Fields, name: str, document: Document, pictures: Pictures, within: Place) -> None:
        self.name, self.place = name, within.at("layer", name)
        self._fields, self._document = fields, document
        self._transform = Transform(fields, document, self.place)
        self._in, self._out = self._frame("ip", -math.inf), self._frame("op", math.inf)
        self.parent: Layer | None = None
        self.is_null = fields.get("ty") == _NULL
        # The source of a matte only cuts another layer out.
        self.is_drawn = not (fields.get("hd") or fields.get("td")) and self._in < self._out
        self.placement = self._transform.placement()
        self.presence = {"alpha": self._transform.alpha(), "visible": self._visible()}
        self.picture = self._solid() if fields.get("ty") == _SOLID else self._image(pictures)
        self.content = self._content() if fields.get("ty") == _PRECOMPOSITION else None
        self._name_losses()

    def name_what_is_not_drawn(self) -> None:
        """For a layer that shows a solid or an image. Shapes and texts are the program's to draw."""
        masks = (mask.get("mode") != "n" for mask in self._objects("masksProperties"))
        if self._fields.get("tt") or any(masks):
            self.place.lose("its mask or matte is not applied, so solids and images show whole")
        if self._fields.get("bm") or any(kind in _DRAWN_EFFECTS for kind in self._effects()):
            self.place.warn("its effects and blend mode are not drawn")

    def ancestors(self) -> list[Layer]:
        """The eldest first."""
        found: list[Layer] = []
        while layer := (found[-1] if found else self).parent:
            if layer in found:
                raise layer.place.error("it is its own parent, or the parent of one of its parents")
            if len(found) == MAX_DEPTH:
                raise self.place.error(f"it has more than {MAX_DEPTH} parents, one above another")
            found.append(layer)
        return found[::-1]

    @cached_property
    def clocks(self) -> list[Curve]:
        """Those that lead in turn from its own frame to that of its content, which rests while it is not shown."""
        if not self.is_drawn:
            return [Curve.constant(0)]
        first, last = (min(max(frame, -_FAR), _FAR) for frame in (self._in, self._out))
        shown = Curve.held([Span(first, last, (first,), (last,), (LINEAR,))], (first,), (last,))
        if remap := self._transform.remap():
            return [shown, as_clock(Curve([self._short_of_the_end(span) for span in remap.spans]))]
        start, stretch = bounded(self._frame("st", 0.0), "st", self.place), self._frame("sr", 1) or 1
        if abs(stretch) < 1 / _FAR:
            raise self.place.mismatch(stretch, "sr", "at least 2^-32 in size")
        return [shown.scaled(1 / stretch, plus=-start / stretch)]

    def _short_of_the_end(self, span: Span) -> Span:
        """A remap that rests on the layer's out point shows the frame before, as in lottie-web."""
        rests_there = span.is_still and span.first == (self._out,)
        return Span.still(span.start, span.end, (self._out - 1,)) if rests_there else span

    def _frame(self, key: str, default: float) -> float:
        return default if self._fields.get(key) is None else self.place.number(self._fields[key], key)

    def _visible(self) -> Curve:
        if not self.is_drawn:
            return Curve.constant(0)
        return Curve.held([Span.still(self._in, self._out, (1,))], (0,), (0,))

    def _solid(self) -> Properties:
        from PIL import ImageColor

        width, height = (bounded(self._fields.get(key) or 0.0, key, self.place) for key in ("sw", "sh"))
        text = self.place.string(self._fields.get("sc") or "#000000", "sc")
        try:
            red, green, blue, *alpha = (min(max(part, 0), 255) for part in ImageColor.getrgb(text))
        except ValueError:
            self.place.warn(f"{text[:20]!r} is no colour, so the solid is black")
            red, green, blue, alpha = 0, 0, 0, []
        solid: Properties = {"image": "WHITE", "width": width, "height": height}
        solid.update(zip(TINTS, (red, green, blue), strict=True))
        return solid | {"alpha": alpha[0] / 255} if alpha and alpha[0] < 255 else solid

    def _image(self, pictures: Pictures) -> Properties:
        if self._fields.get("ty") != _IMAGE:
            return {}
        return pictures.properties(self._document, name_of(self._fields, self.place, "refId"), self.place)

    def _content(self) -> Composition | None:
        document, reference = self._document, name_of(self._fields, self.place, "refId")
        if reference in document.precompositions:
            return document.precompositions[reference]
        # lottie-web leaves a copy in each layer of the data that it has played, and some files are saved from that.
        if "layers" in self._fields:
            return Composition(self.name, self._fields, self.place, document.allowance)
        self.place.lose(f"its precomposition {reference!r} is not in the file")
        return None

    def _name_losses(self) -> None:
        if self._fields.get("ty") == _CAMERA:
            self.place.lose("the camera is not applied", "lost-3d")
        elif self._transform.leaves_the_plane():
            self.place.lose("it is a 3D layer, of which only the motion in the plane is kept", "lost-3d")
        if self.is_drawn and _TRANSFORM_EFFECT in self._effects():
            self.place.lose("its Transform effect does not move its node")

    def _effects(self) -> list[object]:
        """The kinds of those that are on."""
        return [effect.get("ty") for effect in self._objects("ef") if effect.get("en", 1)]

    def _objects(self, key: str) -> list[Fields]:
        items = self._fields.get(key)
        return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []


def layers_of(composition: Composition, document: Document, pictures: Pictures) -> Iterator[Layer]:
    """In the order in which they are drawn, which is the reverse of the file's."""
    pairs = zip(composition.layers, composition.layer_names, strict=True)
    layers = [(fields, Layer(fields, name, document, pictures, composition.place)) for fields, name in pairs]
    by_index = {name_of(fields, layer.place, "ind"): layer for fields, layer in reversed(layers)}
    for fields, layer in reversed(layers):
        # To players, a parent that is not there is none.
        if index := name_of(fields, layer.place, "parent"):
            layer.parent = by_index.get(index)
        yield layer
