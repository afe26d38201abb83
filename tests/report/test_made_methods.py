"""The sections on learned and trained methods, and on analogies."""

from pathlib import Path

import numpy as np
from support import load_scores, rows


def test_the_page_shows_the_views(tiny, page):
    random = np.random.default_rng(0)
    for name in ("d", "e", "f"):
        gold = random.normal(size=80)
        scores = {"good": gold + random.normal(size=80), "<noise>": random.normal(size=80)}
        load_scores(tiny, name, gold, scores, kind="similarity")
    tiny.combine(["good", "<noise>"], name="fitted", by="learned")
    words = ["cat", "true cat", "dog", "robodog", "toy"]
    tiny.register_vectors("v", words, random.normal(size=(5, 4)))
    tiny.train("retrofit", name="retro", from_models=["v"])
    Path("pets.csv").write_text("robodog,dog\ncat,toy\n")
    tiny.ingest_dataset("pets.csv")
    Path("questions.txt").write_text(": pets\ncat dog toy robodog\ncat dog zzz toy\n")
    tiny.ingest_analogies("questions.txt")
    tiny.analogies(models="v")

    page.open(tiny.report())
    (share,) = rows(tiny, "select share from learned_contributions where member = 'good' and kind = 'similarity'")
    assert f"good {share['share']:.0%}" in " ".join(page.text("#learned").split())
    assert "<noise>" in page.text("#learned")
    assert "retro pets 2 1 50%" in " ".join(page.text("#constraints").split())
    assert " ".join(page.text("#analogies").split()).count("50%") == 2
