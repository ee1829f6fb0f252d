from kb.chat import Message, converse

BASE = "https://fix.example"


def talk(kb, *said, filters=None):
    """Every reply, with nothing carried between turns but the messages."""
    messages, replies = [], []
    for content in said:
        messages.append(Message(role="user", content=content))
        replies.append(converse(kb, messages, filters, BASE))
        messages[-1].content = replies[-1].excerpt or content
        messages.append(Message(role="assistant", content=replies[-1].reply))
    return replies


def launched(error):
    return f"""Traceback (most recent call last):
  File "/home/mira/train.py", line 9, in main
    step(batch)
  File "/opt/quill/spool.py", line 41, in grow
    raise error
{error}
torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
============================================================
train.py FAILED
Root Cause (first observed failure):
  exitcode  : 1 (pid: 77)"""
