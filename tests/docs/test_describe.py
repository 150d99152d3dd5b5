"""The man page, bash completion and JSON Schema, each tried with the program that reads it."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import jsonschema
import yaml

BENCH = os.environ["FSMBENCH_BENCH"]
SOURCE = Path(os.environ["FSMBENCH_SOURCE"])


def output(*words, **options):
    result = subprocess.run(words, capture_output=True, text=True, check=True, **options)
    assert not result.stderr, result.stderr
    return result.stdout


def the_man_page_renders_without_warnings():
    page = output("groff", "-man", "-ww", "-Tascii", "-P-cbou", input=output(BENCH, "describe", "man"))
    assert "bench infer SAMPLE" in page and "--time-limit" in page and "edsm" in page


def bash_completes_commands_options_and_methods():
    def complete(*words):
        script = output(BENCH, "describe", "bash")
        script += 'COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _bench bench "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"'
        return output("bash", "-c", script, "-", "bench", *words).split()

    assert sorted(complete("in")) == ["infer", "info", "init"]
    assert complete("run", "x.yaml", "--dry") == ["--dry-run"]
    assert complete("infer", "--method", "ed") == ["edsm"]
    assert complete("infer", "") == []


def the_schema_accepts_the_shipped_experiments_and_refuses_mistakes():
    schema = json.loads(output(BENCH, "describe", "schema"))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    good = {"targets": [{"random": {"states": [4]}}], "budget": {"evaluations": "1e6"}, "methods": [{"use": "ga"}]}
    for experiment in [good, *(yaml.safe_load(path.read_text()) for path in SOURCE.glob("experiments/*.yaml"))]:
        validator.validate(experiment)
    for mistake in [
        {"methods": [{"use": "ga", "crosover": "none"}]},
        {"methods": [{"use": "ga", "crossover": ["none", "three-point"]}]},
        {"methods": [{"use": "nothing"}]},
        {"targets": [{"random": {"states": 0}}]},
        {"repeats": "many"},
    ]:
        assert not validator.is_valid(good | mistake), mistake


def init_writes_the_starters_and_overwrites_nothing():
    with tempfile.TemporaryDirectory() as folder:
        output(BENCH, "init", folder)
        written = [path for path in Path(folder).rglob("*") if path.is_file()]
        assert len(written) > 12
        assert all(path.read_bytes() == (SOURCE / path.relative_to(folder)).read_bytes() for path in written)
        written[0].write_text("mine")
        assert "Wrote 0 files" in output(BENCH, "init", folder)
        assert written[0].read_text() == "mine"


for test in (
    the_man_page_renders_without_warnings,
    bash_completes_commands_options_and_methods,
    the_schema_accepts_the_shipped_experiments_and_refuses_mistakes,
    init_writes_the_starters_and_overwrites_nothing,
):
    test()
    print(f"[ OK ] {test.__name__}")
