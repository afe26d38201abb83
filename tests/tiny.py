"""A WordNet small enough to work out by hand, written as database files.

            entity
           /      \\
      animal       artifact
      /    \\       /      \\
    cat     dog  toy       Ford (an instance)
             \\   /
            robodog

and the verbs move > run > sprint, and think.
"""

NOUNS = {
    "entity": [],
    "animal": ["entity"],
    "artifact": ["entity"],
    "cat true_cat": ["animal"],
    "dog": ["animal"],
    "toy": ["artifact"],
    "Ford": ["artifact"],
    "robodog dog": ["dog", "toy"],
}
VERBS = {"move": [], "run": ["move"], "sprint": ["run"], "think": []}
ADJECTIVES = {"big": []}


def write_wordnet(folder, nouns=NOUNS):
    folder.mkdir()
    for pos, ending, synsets in (
        ("n", "noun", nouns),
        ("v", "verb", VERBS),
        ("a", "adj", ADJECTIVES),
        ("r", "adv", {}),
    ):
        offsets = {lemmas.split()[0]: f"{100 * number:08}" for number, lemmas in enumerate(synsets, 1)}
        data, index = ["  1 WordNet 0.1 Copyright nobody"], {}
        for lemmas, parents in synsets.items():
            words = lemmas.split()
            pointers = [f"{'@i' if words[0] == 'Ford' else '@'} {offsets[parent]} {pos} 0000" for parent in parents]
            fields = [offsets[words[0]], "03", pos, f"{len(words):02x}", *(f"{word} 0" for word in words)]
            data.append(" ".join([*fields, f"{len(pointers):03}", *pointers, f"| a kind of {' or '.join(parents)}"]))
            for word in words:
                index.setdefault(word.lower(), []).append(offsets[words[0]])
        lines = [f"{word} {pos} {len(own)} 0 {len(own)} 0 {' '.join(own)}" for word, own in sorted(index.items())]
        (folder / f"data.{ending}").write_text("\n".join(data) + "\n")
        (folder / f"index.{ending}").write_text("".join(f"{line}\n" for line in lines))
    (folder / "verb.exc").write_text("ran run\n")
    (folder / "index.sense").write_text("dog%1:03:00:: 00000500 1 3\n")
    return folder
