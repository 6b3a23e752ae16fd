import pytest

import tweenlet as tl


@pytest.fixture(params=["f32", "q16"])
def scalar(request):
    return request.param


@pytest.fixture
def stage(scalar):
    return tl.Stage(scalar=scalar)


@pytest.fixture
def anim(scalar):
    return tl.Animator(scalar=scalar)
