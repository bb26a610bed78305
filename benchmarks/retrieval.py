"""Recall on XQuAD (Artetxe, Ruder and Yogatama; CC BY-SA 4.0), each paragraph a note of its own.

    python benchmarks/retrieval.py xquad.en.json xquad.zh.json [--semantic]

Every question goes through `/recall` in the real agent, with no chat model, which lists five notes.
With `--semantic`, multilingual MiniLM also serves `/embeddings` on loopback.
"""

import json
import re
import sys
from functools import cache
from pathlib import Path

import anyio
from harness import session

from support.small_embedder import Embedder

MODEL = "paraphrase-multilingual-MiniLM-L12-v2"


def paragraphs(file):
    articles = json.loads(file.read_text("utf-8"))["data"]
    return [paragraph for article in articles for paragraph in article["paragraphs"]]


@cache
def embedder():
    return Embedder(MODEL)


@cache
def vector(text):
    return embedder()([text])[0]


async def measure(questions, notes, semantic):
    async with session() as (editor, endpoint):
        await editor.choose("model", "book-only")
        if semantic:
            endpoint.embed = lambda texts: list(map(vector, texts))
            config = f'[embeddings]\nbase_url = "{endpoint.url}"\nmodel = "{MODEL}"'
            (editor.vault.parent / "home/config.toml").write_text(config)
        for number, paragraph in enumerate(paragraphs(notes)):
            (editor.vault / f"note{number}.md").write_text(paragraph["context"], "utf-8")
        found = []
        for number, paragraph in enumerate(paragraphs(questions)):
            for asked in paragraph["qas"]:
                text = (await editor.send(f"/recall {asked['question']}")).text
                assert "Semantic search failed" not in text and "语义搜索失败" not in text, text
                found.append([int(n) == number for n in re.findall(r"/note(\d+)\.md#", text)])
    at_1, at_5 = (sum(any(hits[:k]) for hits in found) / len(found) for k in (1, 5))
    search = "words and meaning" if semantic else "words"
    print(f"| {questions.name} | {notes.name} | {search} | {at_1:.1%} | {at_5:.1%} |", flush=True)


if __name__ == "__main__":
    english, chinese = map(Path, sys.argv[1:3])
    print("| Questions | Notes | Search | Recall@1 | Recall@5 |\n| --- | --- | --- | --: | --: |")
    for semantic in (False, True)[: 1 + ("--semantic" in sys.argv)]:
        for pair in ((english, english), (chinese, chinese), (chinese, english)):
            anyio.run(measure, *pair, semantic)
