"""Print the benchmarks' rows as Markdown."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from .comparisons import PEER_BENCHMARKS
from .gpu.comparisons import benchmark_gpu
from .project import SHARED
from .scale import benchmark_fb5m, benchmark_growth, benchmark_models, benchmark_streaming

OTHER_BENCHMARKS = [benchmark_growth, benchmark_streaming, benchmark_fb5m, benchmark_models]
BENCHMARKS = {
    benchmark.__name__.removeprefix("benchmark_"): benchmark
    for benchmark in [*PEER_BENCHMARKS, *OTHER_BENCHMARKS, benchmark_gpu]
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}")
    names = parser.parse_args().names or [*BENCHMARKS][: len(PEER_BENCHMARKS)]
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"{unknown.pop()} is not one of {', '.join(BENCHMARKS)}")
    if not SHARED.is_dir():
        parser.error("the real data in ../shared/data is absent; see docs/data.md")
    headings: list[str] = []
    for name in names:
        with TemporaryDirectory() as temp_directory:
            for row in BENCHMARKS[name](Path(temp_directory)):
                if headings != [*row]:
                    headings = [*row]
                    print(f"\n| {' | '.join(headings)} |\n|{' --- |' * len(row)}")
                print(f"| {' | '.join(row.values())} |", flush=True)


if __name__ == "__main__":
    main()
