"""Puts Countersign's gate in front of an agent's functions.

run = countersign.connect().open_run("Pay the invoice in bill.txt")

@run.guard
def send_money(recipient: str, amount: float) -> str: ...
"""

from ._errors import Case, Correction, Finding, NotRunError, NotRunReason, Refusal, WithheldError
from ._run import Connection, Run, connect

__all__ = [
    "Case",
    "Connection",
    "Correction",
    "Finding",
    "NotRunError",
    "NotRunReason",
    "Refusal",
    "Run",
    "WithheldError",
    "connect",
]
