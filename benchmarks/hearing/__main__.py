"""Prints the hearing table, in Markdown."""

import argparse
import contextlib
import statistics
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from benchmarks.hearing.clips import Corpus
from benchmarks.hearing.hearers import Baseline, Host
from benchmarks.hearing.rows import GROUPS, by_sound, rows, sample
from benchmarks.hearing.trials import Outcome, Row, Trial
from partyhost.errors import PartyhostError
from partyhost.models.store import ModelStore
from partyhost.storage.settings import ENGINES

Take = Callable[[Trial, int], Outcome]
Outcomes = Mapping[Trial, Outcome]


def main(argv: Sequence[str]) -> None:
    args = _parse(argv)
    table, store = rows(Corpus(*args.folders), args.part, args.only), ModelStore(args.models)
    with contextlib.closing(Host(args.engine, store)) as host:
        model = host.model("en")
        ours = _taken(table, host.take, args.most)
    peer = model if model.startswith("whisper") else "whisper-base"
    theirs: dict[str, Outcomes] = {}
    if args.stock:
        with contextlib.closing(Baseline(peer, ModelStore(args.stock))) as stock:
            # It is slow, so it hears only the rows that have a target.
            theirs = _taken([row for row in table if row.target], stock.take, args.baseline)
    print(f"| {model}, the part called {args.part} | Target, default / light | Host | Stock faster-whisper |")
    print("|---|---|---|---|")
    for row in table:
        figures = (_figure(row, outcomes.get(row.name, {})) for outcomes in (ours, theirs))
        print(f"| {row.name} | {row.target} | {' | '.join(figures)} |")
        if args.exceptions:
            _list_exceptions(row, ours[row.name])
    times = (_time(outcomes.get(table[0].name, {})) for outcomes in (ours, theirs))
    print(f"| Processor time a clip, first row: median, p95 | | {' | '.join(times)} |")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench-hearing", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="+", type=Path, help="recordings, with a manifest.tsv")
    add("--engine", default="auto", choices=ENGINES)
    add("--models", type=Path, metavar="DIR", help="a folder of models, in place of the cache")
    add("--part", default="report", choices=("tune", "report"), help="tune on one, report on the other")
    add("--only", nargs="+", metavar="GROUP", choices=GROUPS, default=GROUPS, help="some of: %(choices)s")
    add("--most", type=_count, metavar="N", help="at most this many trials a row")
    add("--stock", type=Path, metavar="DIR", help="untaught models, to run stock faster-whisper on as well")
    add("--baseline", type=_count, metavar="N", help="at most this many trials a row for that")
    add("--exceptions", action="store_true", help="list each row's rarer outcome, on stderr")
    return parser.parse_args(argv)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _taken(table: Sequence[Row], take: Take, most: int | None) -> dict[str, Outcomes]:
    once = cache(take)
    for trial in by_sound([trial for row in table for trial in sample(row, most)]):
        once(trial, 1)

    def outcome(row: Row, trial: Trial) -> Outcome:
        return once(trial, 1 if row.count(trial, once(trial, 1)) else row.tries)

    return {row.name: {trial: outcome(row, trial) for trial in sample(row, most)} for row in table}


def _figure(row: Row, outcomes: Outcomes) -> str:
    if not outcomes:
        return "-"
    count = sum(row.count(trial, outcome) for trial, outcome in outcomes.items())
    if row.per_minutes:
        minutes = sum(outcome.length for outcome in outcomes.values()) / 60
        return f"{count * row.per_minutes / minutes:.1f} ({count} in {minutes:.0f} min)"
    return f"{count / len(outcomes):.1%} ({count}/{len(outcomes)})"


def _time(outcomes: Outcomes) -> str:
    times = [outcome.seconds for outcome in outcomes.values()]
    if len(times) < 2:
        return "-"
    return (
        f"{statistics.median(times):.2f} s, {statistics.quantiles(times, n=20, method='inclusive')[-1]:.2f} s"
    )


def _list_exceptions(row: Row, outcomes: Outcomes) -> None:
    counted = {trial: bool(row.count(trial, outcome)) for trial, outcome in outcomes.items()}
    usual = sum(counted.values()) * 2 > len(counted)
    for trial, outcome in outcomes.items():
        if counted[trial] != usual:
            sought = f" for {trial.question.answer.titles[0]}" if trial.question.answer else ""
            meanings = [intent.meaning for intent in outcome.intents]
            print(f"  {trial.sound.name}{sought}: {outcome.text!r} {meanings}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except PartyhostError as error:
        print(f"bench-hearing: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
