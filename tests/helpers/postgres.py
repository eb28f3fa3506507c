"""A real, throwaway PostgreSQL server on loopback."""

import glob
import itertools
import os
import shutil
import socket
import subprocess
import tempfile

import psycopg


class Cluster:
    def __enter__(self):
        initdb = shutil.which("initdb") or max(
            glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None
        )
        assert initdb, "These tests need PostgreSQL's initdb. scripts/test installs it."
        self._programs, self._folder = os.path.dirname(os.path.realpath(initdb)), tempfile.mkdtemp()
        self._names = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run(
            "initdb",
            "--auth=trust",
            "--username=sixes",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [f"{self._programs}/{program}", "-D", f"{self._folder}/data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", f"{self._folder}/log")

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def database(self, options=""):
        """The URL of a new, empty database."""
        server, name = (
            f"postgresql://sixes:hunter2@127.0.0.1:{self.port}",
            f"games{next(self._names)}",
        )
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{server}/{name}"
