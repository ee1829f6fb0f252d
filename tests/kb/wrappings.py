"""Ways in which one log reaches a paste box."""

import json
import random
import textwrap


def each_line(template):
    return lambda log, chance: "\n".join(
        template.format(line=line, n=chance.randrange(8), pid=chance.randrange(99999))
        for line in log.splitlines()
    )


def json_lines(log, chance):
    records = ({"log": f"{line}\n", "stream": "stderr"} for line in log.splitlines())
    return "\n".join(map(json.dumps, records))


def cut_at_a_width(log, chance):
    width = chance.randrange(24, 40)
    lines = log.splitlines()
    return "\n".join(line[at : at + width] for line in lines for at in range(0, len(line), width))


def wrapped_at_words(log, chance):
    return "\n".join(textwrap.fill(line, 48, break_on_hyphens=False) for line in log.splitlines())


def ordinary_output(size, chance):
    steps = range(size // 75)
    return [
        f"2025-03-0{1 + step % 9} 10:{step % 60:02}:07 INFO step {step} "
        f"loss={chance.random():.4f} error_rate={chance.random():.3f} shard={step * 31:x}"
        for step in steps
    ]


def buried_in(size):
    def bury(log, chance):
        lines = ordinary_output(size, chance)
        lines.insert(chance.randrange(len(lines) + 1), log)
        return "\n".join(lines)

    return bury


WRAPPINGS = {
    "ansi": each_line("\x1b[1;31m{line}\x1b[0m"),
    "ansi without its escape byte": each_line("[31m{line}[0m"),
    "quoted": each_line("> {line}"),
    "crlf": lambda log, chance: log.replace("\n", "\r\n") + "\r\n",
    "compose": each_line("trainer-{n}  | {line}"),
    "cri": each_line("2025-02-1{n}T03:08:41.0678{pid}Z stderr F {line}"),
    "kubectl": each_line("[pod/web-{pid}/app] {line}"),
    "torchrun": each_line("[rank{n}]: {line}"),
    "mpirun": each_line("[1,{n}]<stderr>:{line}"),
    "nccl": each_line("node-{n}:{pid}:{pid} [{n}] {line}"),
    "syslog": each_line("Mar  {n} 10:11:12 edge{n} app[{pid}]: {line}"),
    "json lines": json_lines,
    "cut at a width": cut_at_a_width,
    "wrapped at words": wrapped_at_words,
    "buried": buried_in(100_000),
}


def wrap(name, log, seed):
    return WRAPPINGS[name](log, random.Random(seed))
