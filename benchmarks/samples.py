"""Loading one and ten million steps in every sample format, and the commands that replay them."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

from harness import bench, fastest, in_scratch_folder, run, show

REQUESTS = ["ClientHello", "ClientKeyExchange", "ChangeCipherSpec", "Finished", "ApplicationData"]
REPLIES = ["ServerHello", "Certificate", "Alert", "ConnectionClosed"]
LENGTH = 30


def log_rows(rows: int) -> Iterator[str]:
    """A protocol log with timestamps, 100 connections open at a time, and a row for each message."""
    draw = random.Random(1)
    for first in range(0, rows // LENGTH, 100):
        stamp = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1_700_000_000 + first))
        for step in range(LENGTH):
            direction, symbols = ("reply", REPLIES) if step % 2 else ("request", REQUESTS)
            for place, symbol in enumerate(draw.choices(symbols, k=100)):
                yield f"{stamp}.{step * 100 + place:06},c{first + place},{direction},{symbol}\n"


def load(label: str, path: str, symbols: int) -> None:
    timing = fastest(lambda: bench(f"info {path}"))
    show(f"info, {label}, {symbols:,}", timing, f"{timing.megabytes * 2**20 / symbols:.1f} bytes each")
    Path(path).unlink()


def write_inputs(steps: int) -> list[tuple[str, str]]:
    walks = f"generate sample target.dot --sequences {steps // LENGTH} --length {LENGTH}"
    words = f"generate sample --kind dfa --states 64 --sequences {steps // (LENGTH - 1)} --length {LENGTH}"
    commands = {
        "traces": (walks, "walks.traces"),
        "one long trace": (f"generate sample target.dot --sequences 1 --length {steps}", "long.traces"),
        "Abbadingo pairs": (walks, "walks.abbadingo"),
        "Abbadingo words": (words, "words.abbadingo"),
        "STAMINA": (words, "words.stamina"),
        "CSV, a step a row": (walks, "walks.csv"),
    }
    for command, path in commands.values():
        bench(f"{command} -o {path}")
    with open("log.csv", "w") as log:
        log.write("timestamp,connection,direction,message\n")
        log.writelines(log_rows(steps))
    run(["sh", "-c", "(head -n 1 walks.csv; tail -n +2 walks.csv | shuf) > shuffled.csv"])
    run(["sh", "-c", r"""sed 's/,/","/g; s/.*/"&"\r/' walks.csv > quoted.csv"""])
    files = [(label, path) for label, (_, path) in commands.items()]
    tables = {"CSV, quoted, CR LF": "quoted", "CSV, rows shuffled": "shuffled", "CSV log with timestamps": "log"}
    return files + [(label, f"{name}.csv") for label, name in tables.items()]


def main() -> None:
    bench("generate machine --states 64 --inputs 4 --outputs 4 -o target.dot")
    for steps in (1_000_000, 10_000_000):
        files = write_inputs(steps)
        for command in ("check target.dot", "predict -o predicted.traces target.dot"):
            show(f"{command.split()[0]}, {steps:,}", bench(f"{command} walks.traces"))
        for label, path in files:
            load(label, path, steps)


if __name__ == "__main__":
    in_scratch_folder(main)
