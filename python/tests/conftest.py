import pytest


@pytest.fixture(params=["f32", "q16"])
def scalar(request):
    return request.param


# These import late, as the package cannot be imported until the root's conftest.py has built its native module.


@pytest.fixture
def stage(scalar):
    from tweenlet import Stage

    return Stage(scalar=scalar)


@pytest.fixture
def anim(scalar):
    from tweenlet import Animator

    return Animator(scalar=scalar)
