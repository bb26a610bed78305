"""Recall on XQuAD (Artetxe, Ruder and Yogatama; CC BY-SA 4.0), each paragraph a note of its own.

python benchmarks/retrieval.py xquad.en.json xquad.zh.json
"""

import json
import sys
import tempfile
from pathlib import Path

from socratic_acp.notes.index import Index


def paragraphs(file):
    return [
        p for article in json.loads(file.read_text("utf-8"))["data"] for p in article["paragraphs"]
    ]


def measure(notes, questions):
    with tempfile.TemporaryDirectory() as scratch:
        (vault := Path(scratch, "vault")).mkdir()
        for number, paragraph in enumerate(paragraphs(notes)):
            (vault / f"note{number}.md").write_text(paragraph["context"], "utf-8")
        (index := Index(Path(scratch, "home"), vault)).refresh()
        found = [
            [hit.path.stem == f"note{number}" for hit in index.search(asked["question"], 5)]
            for number, paragraph in enumerate(paragraphs(questions))
            for asked in paragraph["qas"]
        ]
    at_1, at_5 = (sum(any(hits[:k]) for hits in found) / len(found) for k in (1, 5))
    print(f"| {questions.name} | {notes.name} | {at_1:.1%} | {at_5:.1%} |")


if __name__ == "__main__":
    print("| Questions | Notes | Recall@1 | Recall@5 |\n| --- | --- | --: | --: |")
    files = list(map(Path, sys.argv[1:]))
    for file in files:
        measure(file, file)
    if len(files) == 2:
        measure(*files)
