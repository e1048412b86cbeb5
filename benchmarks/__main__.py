"""`python -m benchmarks [PATH...]` is `kakuro-smt bench` with Gecode and the ablations."""

import sys
from argparse import ArgumentParser

from kakuro_smt.cli import bench
from kakuro_smt.core.errors import KakuroError

from .contenders import CONTENDERS, DEFAULT


def main(argv: list[str] | None = None) -> int:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    bench.add_arguments(parser, CONTENDERS, DEFAULT)
    try:
        return bench.run(parser.parse_intermixed_args(argv))
    except KeyboardInterrupt:
        return 130
    except (OSError, KakuroError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
