"""Every failure gets a message and its exit status, and leaves the files as they were."""
import contextlib
import json
import os
import pty
import resource
import shutil
import signal
import time
import unittest
from pathlib import Path

from program import BALL, ISOMARCH, ProgramTest, depth_in_ball

NOBODY = 65534
ENDLESS = "mesh waves.glsl --resolution 8000 --memory-limit 4 -o out.ply"


class Failures(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("in.npy", depth_in_ball(40, 15))
        self.save("ball.glsl", BALL)
        self.save("waves.glsl", "float map(vec3 p) { return sin(200. * p.x); }")
        for extension in "obj", "ply", "stl", "glb":
            self.save(f"out.{extension}", "earlier")

    def test_wrong_usage(self):
        self.check_fails("", "subcommand", 2)
        self.check_fails("in.npy", "isomarch mesh INPUT", 2)
        self.check_fails("mesh in.npy", "--output", 2)
        self.check_fails("bench in.npy --only brain", "--only", 2)
        self.check_fails("bench --level 1", "INPUT", 2)
        for option in ["--nonsense", "--level nan", "--level 1,5", "--inside left", "--label 1.5",
                       "--simplify 0", "--simplify 25", "--smooth -1", "--scale 0", "--blur -1",
                       "--crop 5,0,0,2,9,9", "--bounds 0,0,0,1,1", "--memory-limit 0",
                       "--spacing 1,0,1", "--bounds 1,0,0,0,1,1", "--raw-size 4,4,-4",
                       "--flip w", "--axes yxz", "--missing zero", "--label 5-2",
                       "--missing outside --mask in.npy",
                       "--resolution 0", "--device tpu", "--method atomic --device cpu"]:
            self.check_fails(f"mesh in.npy -o out.obj {option}", option.split()[0], 2)

    def test_bad_input(self):
        (self.folder / "cut.npy").write_bytes((self.folder / "in.npy").read_bytes()[:-1])
        self.save("pasted.txt", BALL)
        self.save("part.fbx", "a model")
        self.save("broken.glsl", "float map(vec3 p) {\n    return q;\n}")
        for arguments, words in [("missing.nii", "missing.nii"), ("missing.glsl", "missing.glsl"),
                                 ("missing.obj", "missing.obj"), ("cut.npy", "cut.npy"),
                                 ("broken.glsl", "broken.glsl:2"), ("part.fbx", ".stl .ply .glb"),
                                 ("pasted.txt", "end in .glsl"),
                                 ("ball.glsl --set size=1", "radius"),
                                 ("ball.glsl --resolution 1000000", "lower --resolution"),
                                 ("ball.glsl --resolution 2000000000 --bounds 0,0,0,1,1e-9,1e-9",
                                  "at most 1048576"),
                                 ("ball.glsl --label 1", "only a volume has labels"),
                                 ("in.npy --label all", "not a segmentation"),
                                 ("in.npy --crop 0,0,0,41,9,9", "to 40,40,40")]:
            self.check_fails(f"mesh {arguments} -o out.obj", words)
        self.check_fails("info cut.npy", "cut.npy")

    def test_the_output_is_checked_before_the_input_is_read(self):
        self.check_fails("mesh missing.nii -o out.fbx", ".obj, .ply, .stl, .glb")
        self.check_fails("mesh missing.nii -o nowhere/out.obj", "nowhere/out.obj: cannot write")

    def test_the_input_is_never_overwritten(self):
        (self.folder / "link.obj").symlink_to("out.obj")
        for output in "./out.obj", "link.obj":
            self.check_fails(f"mesh out.obj -o {output}", "is the input itself")

    def without_root(self):
        """Root may write anywhere and has no limits, and others may not reach its build."""
        if os.getuid() != 0:
            return {}
        return {"user": NOBODY, "executable": shutil.copy(ISOMARCH, self.folder)}

    def test_a_read_only_folder(self):
        options = self.without_root()
        (self.folder / "out.obj").chmod(0o666)
        self.folder.chmod(0o555)
        self.check_fails("mesh missing.nii -o out.obj", "Permission denied", **options)

    def test_a_full_disk(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

        for output in "out.obj", "out.ply", "out.stl", "out.glb":
            for limit in 1, 100:
                self.check_fails(
                    f"mesh in.npy --level -3 --device cpu --memory-limit {limit} -o {output}",
                    f"{output}: cannot write", preexec_fn=limit_file_size)
        with open("/dev/full", "w") as full:
            self.check_fails("info in.npy", "standard output", stdout=full)
            self.output_of("mesh in.npy --device cpu -o out.obj", 1, stdout=full)

    @unittest.skipIf("ISOMARCH_SANITIZED" in os.environ, "ASan reserves terabytes of addresses")
    def test_little_memory(self):
        def limited_to(megabytes):
            def limit():
                os.sched_setaffinity(0, list(os.sched_getaffinity(0))[:2])  # Threads take room.
                resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)
            return {"preexec_fn": limit}

        triangles = self.report("mesh in.npy --level 0 --device cpu -o a.stl")["triangles"]
        for megabytes in range(200, 700, 40):
            out, _ = self.output_of("mesh in.npy --level 0 -o a.stl --json",
                                    **limited_to(megabytes))
            self.assertEqual(json.loads(out)["triangles"], triangles)
        too_little = [(2, 200), (2, 300)]
        if self.report("devices")["devices"][0]["software"]:
            too_little += [(2, 600), (16, 900)]
        for threads, megabytes in too_little:
            environment = {**os.environ, "LP_NUM_THREADS": str(threads)}
            self.check_fails("mesh ball.glsl -o out.obj", "too little memory", env=environment,
                             **limited_to(megabytes))

        with open(self.folder / "big_1024x1024x512_uint8.raw", "wb") as big:
            big.truncate(1 << 29)
        self.assertIn("--memory-limit", self.output_of(
            f"info {Path(big.name).name} --memory-limit 9000", 1, **limited_to(300))[1])

    @unittest.skipIf("ISOMARCH_SANITIZED" in os.environ, "ASan reserves terabytes of addresses")
    def test_no_room_for_a_thread(self):
        def limit():
            os.sched_setaffinity(0, list(os.sched_getaffinity(0))[:2])
            resource.setrlimit(resource.RLIMIT_STACK, (2 << 30,) * 2)  # A std::thread's too.
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)

        self.save("large.npy", depth_in_ball(100, 45))
        self.check_fails("mesh large.npy --level 0 --device cpu -o out.obj",
                         "no thread can be started", preexec_fn=limit)

    @unittest.skipIf("ISOMARCH_SANITIZED" in os.environ, "LeakSanitizer needs a thread")
    def test_a_limit_on_threads(self):
        self.save("large.npy", depth_in_ball(100, 45))
        self.folder.chmod(0o777)
        self.check_fails("mesh large.npy --level 0 --device cpu -o new.obj",
                         "no thread can be started", **self.without_root(),
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NPROC, (1, 1)))

    def start_endless(self, arguments=ENDLESS, **options):
        process = self.start(arguments, **options)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition, process):
        while not condition(process):
            self.assertIsNone(process.poll())
            time.sleep(0.01)

    def is_writing(self, process):
        with contextlib.suppress(FileNotFoundError):
            return any(self.folder in link.readlink().parents and link.stat().st_size > 10_000
                       for link in Path(f"/proc/{process.pid}/fd").iterdir())

    def test_an_interrupt_or_a_kill_while_streaming(self):
        before = self.files()
        for number, status in (signal.SIGINT, 1), (signal.SIGTERM, 1), (signal.SIGKILL, -9):
            process = self.start_endless()
            self.wait_until(self.is_writing, process)
            process.send_signal(number)
            self.assertEqual("cancelled" in process.communicate()[1], status == 1)
            self.assertEqual(process.returncode, status)
            self.assertTrue(self.files() == before)

    def test_an_interrupt_where_no_report_of_progress_is_near(self):
        def is_busy(process):
            user_ticks = int(Path(f"/proc/{process.pid}/stat").read_text().split()[13])
            return user_ticks > 2 * os.sysconf("SC_CLK_TCK")

        self.save("slow.glsl", """float map(vec3 p) {
            for (int i = 0; i < 60000; ++i) p.x = sin(p.x + p.y);
            return p.x; }""")
        before = self.files()
        # With the timer's signal blocked, only the second request can end it.
        for signals, blocked in ([signal.SIGINT], []), ([signal.SIGINT, signal.SIGTERM],
                                                        [signal.SIGALRM]):
            process = self.start_endless(
                "mesh slow.glsl --resolution 2000 -o out.ply",
                preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, blocked))
            self.wait_until(is_busy, process)
            for number in signals:
                process.send_signal(number)
            # The first tile alone would take a software driver hours.
            self.assertIn("cancelled", process.communicate(timeout=120)[1])
            self.assertEqual(process.returncode, 1)
            self.assertTrue(self.files() == before)

    def test_a_terminal_gets_a_progress_bar_that_is_wiped(self):
        ours, theirs = pty.openpty()
        process = self.start_endless(stderr=theirs)
        os.close(theirs)
        shown = os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        while b"cancelled" not in shown:
            shown += os.read(ours, 4096)
        process.communicate()
        os.close(ours)
        self.assertRegex(shown, rb"^meshing +\[ +\] +0%\r(.*\r)? {50,}\risomarch: canc")
