"""Bounds on a GLSL field's place and slope."""
from program import BALL, ProgramTest


class Fields(ProgramTest):
    def test_a_lipschitz_bound_leaves_the_file_as_it_is(self):
        self.save("in.glsl", BALL)
        for limit in 2048, 1:
            job = f"mesh in.glsl --resolution 90 --level 0.1 --memory-limit {limit}"
            self.report(f"{job} -o all.ply")
            self.assertGreater(self.report(f"{job} --lipschitz 1 -o near.ply")["triangles"], 1000)
            self.assertTrue(self.files()["all.ply"] == self.files()["near.ply"])

    def test_a_bound_that_is_too_low_is_named_with_the_slope(self):
        self.save("in.glsl", "// lipschitz: 0.5\n" + BALL)
        job = "mesh in.glsl --resolution 40 -o out.ply"
        self.report(job, "slope reaches 1, beyond its Lipschitz bound of 0.5")
        self.report(job + " --lipschitz 0")
        self.check_fails(job + " --lipschitz -1", "--lipschitz", status=2)

    def test_bounds_are_found_for_the_level_and_the_uniforms(self):
        self.save("in.glsl", BALL)
        report = self.report("mesh in.glsl --bounds auto --set radius=30 --level 10 -o out.ply "
                             "--resolution 60")
        self.assertTrue(report["closed"])
        self.check_close(report["bounds"], [[-40] * 3, [40] * 3], 0.1)
        self.check_close(report["sampled_bounds"], [[-45] * 3, [45] * 3], 4.9)

    def test_a_shape_without_end_gets_no_bounds(self):
        self.save("in.glsl", "float map(vec3 p) { return length(p.xy) - 1.0; }")
        self.check_fails("mesh in.glsl --bounds auto -o out.ply", "does not end along z")

    def test_the_stages_are_timed(self):
        self.save("in.glsl", BALL)
        report = self.report("mesh in.glsl --resolution 40 --smooth 2 -o out.ply")
        stages = report["stages"]
        self.assertLessEqual({"compiling", "meshing", "smoothing", "writing"}, set(stages))
        self.assertLessEqual(sum(stages.values()), report["seconds"])
