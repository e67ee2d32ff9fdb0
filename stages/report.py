"""One page that shows what every stage did."""

from askmill.config.params import Params
from askmill.project.paths import CURVES, MODELS, REPORT
from askmill.project.report import collect_report_content
from askmill.project.stage import run_stage
from askmill.report.page import write_report


def main(params: Params) -> None:
    for dependency in (MODELS, CURVES):  # DVC requires both, even if nothing was trained
        dependency.mkdir(parents=True, exist_ok=True)
    write_report(REPORT, **collect_report_content(params))
    print(f"Open {REPORT}")


if __name__ == "__main__":
    run_stage(main)
