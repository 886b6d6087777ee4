"""command.py PRINAX FOLDER: races the command against pandas and scikit-learn on a tall CSV."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

COLUMNS, COMPONENTS, BLOCK_ROWS, FILE_BYTES, ROUNDS = 50, 10, 20_000, 10**9, 3
PEER = f"""
import json, sys, pandas, sklearn.decomposition
pca = sklearn.decomposition.PCA({COMPONENTS}).fit(pandas.read_csv(sys.argv[1]))
print(json.dumps({{"variance": pca.explained_variance_.tolist()}}))
"""


def write_file(path: Path) -> np.ndarray:
    """Repeats one block of rows, and returns the exact leading variances."""
    noise = np.random.default_rng(0).normal(size=(BLOCK_ROWS, COLUMNS))
    block = np.round(3 + noise / np.sqrt(np.arange(1, COLUMNS + 1)), 6)
    text = "".join(",".join(f"{value:.6f}" for value in row) + "\n" for row in block)
    copies = -(-FILE_BYTES // len(text))
    with path.open("w", encoding="ascii") as file:
        file.write(",".join(f"x{j}" for j in range(COLUMNS)) + "\n")
        file.writelines([text] * copies)
    values = np.linalg.svd(block - block.mean(axis=0), compute_uv=False)[:COMPONENTS]
    return np.asarray(copies * values**2 / (copies * BLOCK_ROWS - 1))


def measure(command: list[str], exact: np.ndarray) -> tuple[float, float, float]:
    """A whole process's seconds, peak megabytes and error."""
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        # A child's rusage would count this process's memory too.
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text("ascii")
            if found := re.search(r"VmHWM:\s*(\d+)", status):
                peak = int(found[1]) * 1024 / 1e6
            time.sleep(0.005)
        variances = json.loads(process.communicate()[0])["variance"]
    return time.perf_counter() - start, peak, float(np.abs(variances / exact - 1).max())


def main(prinax: str, folder: str) -> None:
    path = Path(folder) / "tall.csv"
    exact = write_file(path)
    commands = {
        "prinax fit": [prinax, "fit", str(path), "-k", str(COMPONENTS), "--json"],
        "pandas and scikit-learn": [sys.executable, "-c", PEER, str(path)],
    }
    rounds = [[measure(command, exact) for command in commands.values()] for _ in range(ROUNDS)]
    path.unlink()
    print("| contender | time | peak memory | error in variances |\n|---|---|---|---|")
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        seconds, peak, error = min(runs)
        print(f"| {name} | {seconds:.2f} s | {peak:,.0f} MB | {error:.0e} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
