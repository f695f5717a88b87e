"""The base of puzzles, results, checks and hints, each of which builds its own picture."""

from collections.abc import Sequence

from kakuro_cp.drawing.picture import Picture
from kakuro_cp.errors import DependencyError, OptionError

# Past this, a picture would freeze a notebook, which then shows the plain repr.
_NOTEBOOK_CELLS = 3600


class Drawable:
    __slots__ = ()

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _with(self, progress: Sequence[Sequence[int | None]]) -> Picture:
        raise OptionError("a player's progress can be drawn only on a Puzzle")

    def _repr_svg_(self) -> str | None:
        from kakuro_cp.drawing.files import single_picture

        picture = self._picture()
        if picture.rows * picture.cols > _NOTEBOOK_CELLS:
            return None
        try:
            return single_picture(picture, "svg").decode()
        except DependencyError:
            return None
