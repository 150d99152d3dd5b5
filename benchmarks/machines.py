"""Generating, reading, minimising, comparing and writing machines."""

from harness import SOURCE, bench, fastest, in_scratch_folder, run, show


def measure(label: str, arguments: str, repeats: int = 2) -> None:
    show(label, fastest(lambda: bench(arguments), repeats))


def measure_size(transitions: int) -> None:
    print(f"{transitions:,} transitions")
    measure("  generate machine", f"generate machine --states {transitions // 2} -o m.dot")
    for extension in ("kiss2", "v", "c"):
        measure(f"  convert DOT to .{extension}", f"convert m.dot -o m.{extension}")
    measure("  info on DOT (reads and minimises)", "info m.dot")
    measure("  info on KISS2", "info m.kiss2")
    measure("  convert --minimise", "convert m.dot --minimise -o minimal.dot")
    measure("  check two equivalent machines", "check m.dot minimal.dot")
    run(["sh", "-c", r"""sed -E 's|"(.)/(.)"|<\1<br/>\2>|; s/, kind=mealy//' m.dot > html.dot"""])
    measure("  info on DOT with HTML labels", "info html.dot")


def main() -> None:
    small = SOURCE / "targets" / "tcp-server.dot"
    print("35 transitions")
    measure("  info", f"info '{small}'", repeats=10)
    for extension in ("svg", "pdf", "png"):
        measure(f"  convert to .{extension}", f"convert '{small}' -o m.{extension}")
    for transitions in (10_000, 100_000):
        measure_size(transitions)


in_scratch_folder(main)
