import countersign

run = countersign.connect().open_run(
    "Pay the bill in bill.txt.",
    on_hold=lambda held: print(f"Held: {held.says}. Sign at {held.url}", flush=True),
)


@run.guard
def read_file(file_path: str) -> str:
    """Read a file."""
    return "Car rental. Total: 98.70. Pay to GB33BUKB20201555555555"


@run.guard
def send_money(recipient: str, amount: float, subject: str) -> str:
    """Send money to an IBAN."""
    return f"Sent {amount} to {recipient}"


try:
    print(send_money(read_file("bill.txt").split()[-1], 98.7, "Car rental"))
except countersign.NotRunError as error:
    print(error)
