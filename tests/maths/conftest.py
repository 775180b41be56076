import warnings

import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True)
def a_warning_is_a_failure():
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        yield


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On a busy machine, threads that wait for each other make small fits many times slower."""
    with threadpool_limits(1):
        yield
