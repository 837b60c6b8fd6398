"""Tries a game against all that the shared tools need of it."""

import argparse
import sys
import traceback

from threefronts.book.contract.clauses import CLAUSES
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.registry import game_by_id, game_ids


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m threefronts.book.contract", description=__doc__)
    parser.add_argument("game", choices=game_ids(), help="the id of an installed game")
    game_id = parser.parse_args(arguments).game
    for clause, seeds in CLAUSES.items():
        title = clause.__name__.replace("_", " ")
        for seed in seeds:
            try:
                clause(game_by_id(game_id), seed)
            except Exception as error:
                if not isinstance(error, InputError | AssertionError) or error.__cause__:
                    traceback.print_exception(error.__cause__ or error)
                print(f"FAILED  {title} (seed {seed}): {error}", file=sys.stderr)
                return 1
        print(f"ok      {title}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
