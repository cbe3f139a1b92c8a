"""Threads, forks, progress and Ctrl-C."""

import concurrent.futures
import subprocess
import sys
import threading

import pytest

import isomarch
from shapes import ball, waves


def run_script(text):
    """The limit is only against a hang."""
    prelude = "import isomarch, multiprocessing, numpy, os, signal, threading\n"
    # A shell has its background jobs ignore Ctrl-C.
    prelude += "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    prelude += "noise = numpy.random.default_rng(0).random((50, 50, 50))\n"
    done = subprocess.run([sys.executable, "-Wignore", "-c", prelude + text], timeout=120,
                          capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_progress_tells_of_the_stages_and_its_exception_ends_the_job(tmp_path):
    heard = []
    isomarch.mesh(ball(), level=0, smooth=3, progress=lambda *report: heard.append(report))
    assert {"meshing", "smoothing"} <= {stage for stage, _ in heard}
    assert all(0 <= fraction <= 1 for _, fraction in heard)

    def give_up(stage, fraction):
        if stage == "writing":
            raise LookupError("enough")

    with pytest.raises(LookupError, match="enough"):
        isomarch.export(ball(), tmp_path / "a.stl", level=0, progress=give_up)
    assert not list(tmp_path.iterdir())


def test_python_runs_while_a_job_does():
    class Enough(Exception):
        pass

    is_smoothing, turns = threading.Event(), []

    def watch(stage, fraction):
        if stage == "smoothing":
            is_smoothing.set()
        if turns:
            raise Enough

    # A thread then gives up the GIL only of its own accord, and the callback never does.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other = threading.Thread(target=lambda: turns.append(is_smoothing.wait()))
        other.start()
        with pytest.raises(Enough):
            isomarch.mesh(waves(), level=0, smooth=10000, progress=watch)
    finally:
        sys.setswitchinterval(interval)


def test_threads_get_their_own_results_and_errors():
    def work(number):
        with pytest.raises(FileNotFoundError, match=f"file-{number}.nii"):
            isomarch.mesh(f"file-{number}.nii")
        vertices = isomarch.marching_cubes(waves(), number / 20)[0]
        return isomarch.mesh(waves(), level=number / 20).area, len(vertices)

    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(24))) == list(map(work, range(24)))


def test_ctrl_c_ends_a_job_and_leaves_no_file(tmp_path):
    assert run_script(f"""
def press(stage, fraction):
    if stage == "smoothing" and not pressed:
        pressed.append(os.kill(os.getpid(), signal.SIGINT))
    stages.add(stage)
pressed, stages = [], set()
try:
    isomarch.export(noise, {str(tmp_path / 'a.stl')!r}, level=0.5, smooth=10000, progress=press)
except KeyboardInterrupt:
    print("writing" in stages, isomarch.mesh(noise, level=0.5, cap=True).closed)
""") == ["False", "True"]
    assert not list(tmp_path.iterdir())


def test_ctrl_c_ends_a_loop_of_small_or_large_arrays():
    assert run_script("""
for side in 8, 170:
    volume = numpy.random.default_rng(0).random((side,) * 3)
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        while True:
            isomarch.marching_cubes(volume, 0.9)
    except KeyboardInterrupt:
        print(side)
os.waitpid(os.fork() or os._exit(0), 0)
""") == ["8", "170"]


def test_forks_mesh_while_their_parent_does():
    assert run_script("""
def count(_):
    return len(isomarch.mesh(noise, level=0.5, smooth=1).faces)
def keep_busy():
    while not is_over:
        count(0)
is_over, expected = False, count(0)
thread = threading.Thread(target=keep_busy)
thread.start()
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    print(pool.map(count, range(8), 1) == [expected] * 8)
is_over = True
""") == ["True"]


def test_a_fork_does_not_wait_for_a_callback_that_needs_its_locks():
    assert run_script("""
lock, has_begun = threading.Lock(), threading.Event()
os.register_at_fork(before=lock.acquire, after_in_parent=lock.release)
def report(stage, fraction):
    has_begun.set()
    with lock:
        pass
job = dict(level=0.5, smooth=30, progress=report)
threading.Thread(target=isomarch.mesh, args=[noise], kwargs=job).start()
has_begun.wait()
print(os.waitpid(os.fork() or os._exit(0), 0)[1])
""") == ["0"]


def test_a_fork_after_a_gpu_is_refused_the_gpu_alone():
    assert run_script("""
def attempt(device):
    try:
        return isomarch.mesh(noise[:9], level=0.5, cap=True, device=device).closed
    except RuntimeError as error:
        return "spawn" in str(error) and "refused"
print(attempt("gpu"))
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(*pool.map(attempt, ["gpu", "auto"]))
""") == ["True", "refused", "True"]


def test_without_any_driver_the_cpu_meshes():
    assert run_script("""
for name in "VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES":
    os.environ[name] = "/none"
print(isomarch.mesh(noise, level=0.5).report["device"])
try:
    isomarch.mesh(noise, level=0.5, device="gpu")
except RuntimeError:
    print("refused")
""") == ["cpu", "refused"]
