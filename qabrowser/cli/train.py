"""`qabrowser train`: fine-tune the default detector on labelled tables."""

import argparse
import logging
from importlib.util import find_spec
from pathlib import Path

from qabrowser.cli.terminal import progress_bar, warn
from qabrowser.cli.values import positive
from qabrowser.errors import QABrowserError


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="FOLDER", help="a folder of labelled tables to train on")
    add(
        "--dev",
        nargs="+",
        type=Path,
        default=[],
        metavar="FOLDER",
        help="other tables, to tune thresholds on",
    )
    add("--output", type=Path, metavar="DIR", help="where to write the model (default: over the bundled one)")
    add("--work", type=Path, default=Path("runs"), metavar="DIR", help="for checkpoints (default: runs)")
    add("--encoder", metavar="NAME", help="a BERT, by hub name or folder (default: all-MiniLM-L12-v2)")
    add("--steps", type=positive, default=1200, help="steps of training (default: %(default)s)")
    add("--teacher", metavar="NAME", help="a larger BERT or RoBERTa, to train first and then learn from")
    add("--teacher-steps", type=positive, default=1200, metavar="STEPS", help="(default: %(default)s)")
    add("--seed", type=int, default=0)


class _ToTerminal(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


def run(args: argparse.Namespace) -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise QABrowserError('Training needs its extra: run pip install ".[train]" in the project\'s folder.')
    from qabrowser.analysis.detector import bundled_folder
    from qabrowser.training.detector.network import PRETRAINED
    from qabrowser.training.detector.pipeline import Recipe, train

    log = logging.getLogger("qabrowser.training.detector")
    log.setLevel(logging.INFO)
    log.handlers, log.propagate = [_ToTerminal()], False
    output = args.output or bundled_folder()
    recipe = Recipe(args.encoder or PRETRAINED, args.steps, args.seed, args.teacher, args.teacher_steps)
    with progress_bar() as progress:
        train(args.folders, args.dev, recipe, args.work, output, progress)
    warn(f"Wrote the model to {output}." + ("" if args.dev else " Without --dev it is not calibrated."))
