"""The API's commands that make a method from others."""

from collections.abc import Sequence

import pyarrow as pa

from wsdb.errors import check_choice, check_name
from wsdb.scoring import combinations, job
from wsdb.scoring.learned import KINDS
from wsdb.scoring.syllabus import Syllabus
from wsdb.store import methods
from wsdb.store.opening import writing
from wsdb.tables import captioned
from wsdb.warehouse.base import Base, Names, listed


class Combining(Base):
    def combine(
        self,
        members: Names,
        *,
        name: str,
        by: str = "mean",
        weights: Sequence[float] | None = None,
        kind: str | None = None,
        replace: bool = False,
    ) -> pa.Table:
        """Define a method as the weighted mean of others' scores, z-scores or ranks, or learn it; and score it.

        A learned one has a model for similarity and one for relatedness. `kind` says which scores new pairs and
        datasets of unknown kind.
        """
        with writing(self.path) as db:
            method = combinations.define(db, listed(members), name, by, weights, replace, kind)
            if combinations.is_learned(method):
                # Only the members' scores can tell whether there is enough to learn from, before it is defined.
                job.score(db, list(method.members), [])
                Syllabus(db, method).check_scores()
            return captioned(job.add_combination(db, method))

    def recipe(
        self, recipe: str, *, name: str | None = None, kind: str | None = None, replace: bool = False
    ) -> pa.Table:
        """Get the members of the recipe `light` or `best`, and learn it from the rated datasets."""
        from wsdb.warehouse.learned_recipes import RECIPES, gather

        # All that can be refused at once is refused before the downloads.
        recipe, kind = check_choice("recipe", recipe, RECIPES), kind and check_choice("kind", kind, KINDS)
        name = check_name(recipe if name is None else name)
        with writing(self.path) as db:
            methods.check_names_are_free(db, [name], "combination")
        gather(self.path, recipe, replace)
        return self.combine(RECIPES[recipe].members, name=name, by="learned", kind=kind, replace=replace)
