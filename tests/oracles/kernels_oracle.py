"""Writes tests/fixtures/kernels from synthetic inputs. Needs numpy, scipy, opencv-python and pillow."""

import json
import random
from difflib import SequenceMatcher
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from scipy.optimize import linear_sum_assignment

FOLDER = Path(__file__).parent.parent / "fixtures" / "kernels"
random.seed(1)


def write(name, cases):
    lines = ",\n".join(json.dumps(case, ensure_ascii=False, separators=(",", ":")) for case in cases)
    (FOLDER / f"{name}.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")


def text(letters, length):
    """Early letters are the most frequent, so that long texts have both popular and rare ones."""
    return "".join(random.choices(letters, [1 / (rank + 1) for rank in range(len(letters))], k=length))


def ratio(a, b):
    return SequenceMatcher(None, a, b).ratio()


def similarities():
    for letters in ["ab", " etaoinshrdlucmfwypvbgkqjxz.,0123456789", "é中😀文𝒳 a"]:
        for length in [0, 1, 5, 30, 63, 64, 65, 129, 199, 200, 330]:
            b = text(letters, length)
            edited = "".join(letter if random.random() < 0.9 else text(letters, random.randint(0, 2)) for letter in b)
            for a in [edited, text(letters, random.randint(0, 80))]:
                yield {"a": a, "b": b, "ratio": ratio(a, b)}


def assignments():
    for letters in ["ab", "abcd", "0123456789"]:
        for _ in range(15):
            a, b = ([text(letters, random.randint(1, 3)) for _ in range(random.randint(1, 16))] for _ in range(2))
            pairs = np.transpose(linear_sum_assignment([[-ratio(x, y) for y in b] for x in a]))
            yield {"candidates": a, "references": b, "pairs": pairs.tolist()}


def draw_page():
    page = np.full((90, 75, 3), 255, np.uint8)
    # No flat colour but white: there, builds of OpenCV differ among themselves by a level or two.
    page[:22] = np.random.default_rng(2).integers(0, 12, (22, 75, 3)) + (30, 101, 200)
    page[70:] = np.stack(np.broadcast_arrays(np.arange(75) * 3, np.arange(20)[:, None] * 12, 90), axis=2)
    page[30:44, 50:] = np.random.default_rng(1).integers(0, 256, (14, 25, 3))
    page[34:38, 8:30] = page[8:12, 10:40] = 0
    return Image.fromarray(page)


def inpainted(page, boxes):
    mask = np.zeros((page.height, page.width), np.uint8)
    for x, y, width, height in boxes:
        mask[y : y + height, x : x + width] = 1
    return Image.fromarray(cv2.inpaint(np.array(page), mask, 3, cv2.INPAINT_TELEA))


MASKS = {
    "text": [[9, 7, 32, 6], [7, 33, 24, 6], [5, 52, 40, 10]],
    "overlaps": [[10, 15, 50, 25], [40, 30, 25, 45], [12, 42, 20, 1], [3, 80, 0, 5]],
    "edges": [[0, 0, 20, 25], [60, 25, 30, 20], [0, 75, 30, 15], [55, 80, 20, 10], [30, 1, 20, 3], [1, 60, 2, 12]],
    "gaps": [[x, 72, 3, 12] for x in [2, 6, 14, 23, 33, 44, 56]],
    "nearly-all": [[1, 0, 74, 89]],
    "all": [[0, 0, 75, 90]],
}

write("similarities", similarities())
write("assignments", assignments())
write("masks", ({"name": name, "boxes": boxes} for name, boxes in MASKS.items()))
page = draw_page()
page.save(FOLDER / "page.png")
for name, boxes in MASKS.items():
    inpainted(page, boxes).save(FOLDER / f"inpainted-{name}.png")
for width, height in [(31, 17), (75, 40), (50, 90), (101, 113), (1, 1)]:
    page.resize((width, height), Image.LANCZOS).save(FOLDER / f"resized-{width}x{height}.png")
square = inpainted(page, MASKS["text"]).resize((75, 75), Image.LANCZOS)
square.resize((224, 224), Image.BICUBIC).save(FOLDER / "clip-input.png")
