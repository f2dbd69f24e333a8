"""Kept scenes, from which a fix is answered without looking at the page again."""

from functools import partial
from threading import Condition

from cachetools import LRUCache, cached

from mazevision.batch.workers import WorkerPool
from mazevision.formats.text.reading import TextScene
from mazevision.maze.fixes import Fixes
from mazevision.maze.scene import Scene
from mazevision.maze.solution import PageAnswers
from mazevision.pipeline import answers_with
from mazevision.web.pages import PageState

MOST_BYTES = 200_000_000  # beyond this the longest unused go, and are read again if needed


class Scenes:
    def __init__(self, pool: WorkerPool, most_bytes: int = MOST_BYTES) -> None:
        self.kept: LRUCache[tuple[object, ...], Scene | TextScene]
        self.kept = LRUCache(most_bytes, lambda scene: min(scene.nbytes, most_bytes))

        # With a condition, a thread waits for the scene that another is already reading.
        @cached(
            self.kept, lambda page, pointers: (page.id, page.file.digest, pointers), condition=Condition()
        )
        def scene_for(page: PageState, pointers: Fixes) -> Scene | TextScene:
            scene: Scene | TextScene = pool.submit(_read_scene, page, pointers).result()
            return scene

        self._scene_for = scene_for

    def answers(self, page: PageState, fixes: Fixes) -> PageAnswers:
        """Return the page's answers under these fixes. This blocks, so call it in a thread."""
        return answers_with(fixes, partial(self._scene_for, page))


def _read_scene(page: PageState, pointers: Fixes) -> Scene | TextScene:
    return page.load().scene(pointers)
