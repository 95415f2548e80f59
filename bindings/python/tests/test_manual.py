import re
from pathlib import Path

import matplotlib
import pytest

import ca2rve

DOCS = Path(__file__).parents[3] / "docs"
SHORTER = {'"town.xodr"': '"grid:4"', "run(600": "run(1", "3600": "2", "seeds=20": "seeds=1", "10_000": "50"}


@pytest.mark.parametrize("page", ["python.md", "personality.md", "laboratory.md"])
def test_the_examples_of_the_manual_run(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    rows = [",".join(str(1 + (row * item + row // 3) % 7) for item in range(1, 11)) for row in range(30)]
    Path("answers.csv").write_text("\n".join([",".join(f"TIPI{item}" for item in range(1, 11)), *rows]))
    # The indented ones are the tutorial's, and the one for Dask has a test of its own.
    blocks = re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text(), re.MULTILINE | re.DOTALL)
    names = {"ca2rve": ca2rve}
    for block in (block for block in blocks if "Client" not in block):
        for long, short in SHORTER.items():
            block = block.replace(long, short)
        exec(block, names)  # noqa: S102
    results = {"personality.md": Path("politeness.png").exists(), "python.md": Path("runs.jsonl").exists()}
    assert results[page] if page in results else names["fit"].n == 30
