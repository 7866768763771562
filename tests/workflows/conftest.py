import json
import tomllib

import pytest


@pytest.fixture
def learn(hand, model):
    """Does a task through the model and saves it as "job". `proposal` is the model's reply when saving asks."""

    async def learn(request, *script, proposal=None, **options):
        hand.use(model)
        model.script = list(script)
        result = await hand.run(request, **options)
        assert result.ok, result.answer
        if proposal is not None:
            model.script = [lambda asked: json.dumps(proposal(asked) if callable(proposal) else proposal)]
        saved = tomllib.loads((await hand.save("job")).read_text())
        model.requests.clear()
        return saved

    return learn
