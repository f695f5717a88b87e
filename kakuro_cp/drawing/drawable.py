"""The base of puzzles, results and checks, each of which builds its own picture."""

from kakuro_cp.drawing.picture import Picture
from kakuro_cp.errors import DependencyError

# Past this, a picture would freeze a notebook, which then shows the plain repr.
_NOTEBOOK_CELLS = 3600


class Drawable:
    __slots__ = ()

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        from kakuro_cp.drawing.figures import file_content
        from kakuro_cp.drawing.pages import cropped

        picture = self._picture()
        if picture.rows * picture.cols > _NOTEBOOK_CELLS:
            return None
        try:
            return file_content([cropped(picture)], "svg").decode()
        except DependencyError:
            return None
