#!/usr/bin/env python3
"""Tests `bench run --slurm` on a real one-node Slurm, which it starts on loopback and stops again.

Usage: slurm_cluster.py BENCH
"""

import getpass
import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import ExitStack, closing
from pathlib import Path

BENCH = str(Path(sys.argv.pop(1)).resolve())

CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket
SlurmUser={user}
SlurmdUser={user}
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=short Nodes={host} State=UP
"""

EXPERIMENT = """\
repeats: 2
targets: [{random: {states: [4, 6], count: 6}}]
samples: {sequences: 10, length: 10}
budget: {evaluations: 2000}
slurm: {partition: short, time: "10"}
methods:
  - use: [reference, edsm]
  - {use: command, run: "sh gate.sh {evaluations}"}
"""

# Lets the first few runs through, and holds the others while the file `closed` exists.
GATE = """\
cd "${0%/*}"
echo "$SLURM_ARRAY_TASK_ID" >> passed
while [ -e closed ] && [ "$(grep -cx "$SLURM_ARRAY_TASK_ID" passed)" -gt 2 ]; do sleep 0.1; done
echo 'digraph { a -> a [label="0/0"]; a -> a [label="1/0"] }'
"""


def call(*words):
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{words} failed:\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def await_that(condition, what):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.2)


def await_empty_queue():
    await_that(lambda: not call("squeue", "--noheader"), "the queue to empty")


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def start_daemon(stack, *words):
    log = stack.enter_context(open(f"{words[0]}.log", "w"))
    daemon = subprocess.Popen(words, stdout=log, stderr=log)
    stack.callback(daemon.wait)
    stack.callback(daemon.terminate)


def start_cluster(stack, folder):
    host = socket.gethostname().split(".")[0]
    Path("slurm.conf").write_text(
        CONFIGURATION.format(host=host, ports=free_ports(), folder=folder, user=getpass.getuser())
    )
    os.environ["SLURM_CONF"] = f"{folder}/slurm.conf"
    os.environ["PATH"] += ":/usr/sbin"
    Path("munge.key").touch(0o600)
    Path("munge.key").write_bytes(os.urandom(128))
    files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
    start_daemon(stack, "munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files)
    await_that(Path("munge.socket").exists, "munged")
    start_daemon(stack, "slurmctld", "-D")
    start_daemon(stack, "slurmd", "-D", "-N", host)
    await_that(lambda: "idle" in subprocess.getoutput("sinfo --noheader --format=%t"), "the node")
    stack.callback(await_empty_queue)
    stack.callback(call, "scancel", "--partition=short")


def rows(database, columns="run, seed, status, solved, accuracy, evaluations, machine"):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"SELECT {columns} FROM results ORDER BY run").fetchall()


class Cluster(unittest.TestCase):
    def test_cancelled_and_requeued_tasks_lose_nothing(self):
        with tempfile.TemporaryDirectory(prefix="fsmbench-") as folder, ExitStack() as stack:
            os.chdir(folder)
            start_cluster(stack, folder)
            Path("e.yaml").write_text(EXPERIMENT)
            Path("gate.sh").write_text(GATE)
            Path("closed").touch()
            Path("passed").touch()
            submit = (BENCH, "run", "e.yaml", "--slurm", "--tasks", "2")
            self.assertIn("running 72", call(*submit))
            array = Path("results/e.db.slurm/jobs").read_text().split(",")[0]
            await_that(lambda: len(Path("passed").read_text().split()) == 6, "both tasks to be held")
            self.assertIn("still queued", subprocess.run(submit, capture_output=True, text=True).stderr)

            logs = [Path(f"results/e.db.slurm/task-{task}.log") for task in (1, 2)]
            call("scancel", f"{array}_1")
            call("scontrol", "requeue", f"{array}_2")
            await_that(lambda: all("stopped;" in log.read_text() for log in logs), "both tasks to stop cleanly")
            Path("closed").unlink()
            # Slurm holds a requeued task back for two minutes.
            start_now = ("scontrol", "update", f"JobId={array}_2", "StartTime=now")
            await_that(lambda: subprocess.run(start_now, capture_output=True).returncode == 0, "the requeueing")
            await_empty_queue()
            self.assertRegex(logs[1].read_text(), r"(?s)reusing 0, running 36.*reusing [1-9]\d*, running")
            stored = len(rows("results/e.db"))
            self.assertTrue(36 < stored < 72, stored)

            self.assertIn(f"reusing {stored}, running {72 - stored}", call(*submit))
            await_empty_queue()
            self.assertIn("edsm", Path("results/e.db.slurm/report.log").read_text())
            self.assertIn("reusing 72, running 0", call(*submit))
            for forgotten in "900", "900,901":
                Path("results/e.db.slurm/jobs").write_text(forgotten)
                self.assertIn("reusing 72, running 0", call(*submit))
            call(BENCH, "run", "e.yaml", "--db", "local.db", "--no-report")
            self.assertEqual(rows("results/e.db"), rows("local.db"))
            self.assertEqual(set(rows("results/e.db", "host")), {(socket.gethostname(),)})


unittest.main()
