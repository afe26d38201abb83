"""An open warehouse: statements with bound parameters, Arrow in and out, and transactions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import duckdb
import pyarrow as pa

Result = TypeVar("Result")
Row = dict[str, Any]


class Database:
    """Parameters are named in SQL as `$name`. One that holds Arrow data is read as the table `name`."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self._worker = ThreadPoolExecutor(1)
        self.has_committed = False

    def close(self) -> None:
        self._worker.shutdown()
        self.connection.close()

    def seal(self) -> None:
        """Before a user's SQL. Without this, even a read-only connection may COPY over the warehouse's own files."""
        self.execute("set disabled_filesystems = 'LocalFileSystem'")

    def execute(self, sql: str, /, **parameters: object) -> None:
        self._run(sql, parameters, lambda result: None)

    def table(self, sql: str, /, **parameters: object) -> pa.Table:
        return self._run(sql, parameters, lambda result: result.to_arrow_table())

    def stream(self, sql: str, batch_rows: int) -> pa.RecordBatchReader:
        """Read it to its end before the next statement."""
        return self._run(sql, {}, lambda result: result.to_arrow_reader(batch_rows))

    def rows(self, sql: str, /, **parameters: object) -> list[Row]:
        def fetch(result: duckdb.DuckDBPyConnection) -> list[Row]:
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

        return self._run(sql, parameters, fetch)

    def column(self, sql: str, /, **parameters: object) -> list[Any]:
        return self._run(sql, parameters, lambda result: [row[0] for row in result.fetchall()])

    def value(self, sql: str, /, **parameters: object) -> Any:
        return next(iter(self.column(sql, **parameters)), None)

    def append(self, table: str, data: pa.Table | pa.RecordBatch, **constants: object) -> None:
        """Add Arrow rows to one of our tables by column name, with `constants` in the further columns."""
        columns = "".join(f", ${name} as {name}" for name in constants)
        self.execute(f"insert into {table} by name select *{columns} from incoming", incoming=data, **constants)

    def insert(self, table: str, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self.append(table, pa.Table.from_pylist(rows))

    def next_id(self, table: str, column: str) -> int:
        return self.value(f"select coalesce(max({column}), 0) + 1 from {table}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("begin")
        try:
            yield
            self.execute("commit")
        except BaseException:
            # A failed commit has ended the transaction already, and that error must not hide the first.
            with suppress(duckdb.Error):
                self.execute("rollback")
            raise
        self.has_committed = True

    def _run(
        self, sql: str, parameters: Mapping[str, object], fetch: Callable[[duckdb.DuckDBPyConnection], Result]
    ) -> Result:
        tables = {
            name: data
            for name, data in parameters.items()
            if isinstance(data, pa.Table | pa.RecordBatch | pa.RecordBatchReader)
        }
        values = {name: value for name, value in parameters.items() if name not in tables}

        def work() -> Result:
            for name, data in tables.items():
                self.connection.register(name, data)
            result = fetch(self.connection.execute(sql, values or None))
            for name in tables:
                self.connection.unregister(name)
            return result

        # DuckDB often misses Ctrl-C in the thread that runs the query, so another thread runs it.
        running = self._worker.submit(work)
        try:
            return running.result()
        except KeyboardInterrupt:
            while wait([running], timeout=0.05).not_done:
                self.connection.interrupt()
            raise
