"""What `isomarch bench` reports. No test judges a time."""
import json

from program import WITHOUT_GPU, ProgramTest, depth_in_ball


class Bench(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("in.npy", depth_in_ball(20, 7))
        self.mesh = self.report("mesh in.npy --level 0 --device cpu -o out.obj")

    def only_workload(self, arguments, **options):
        out, _ = self.output_of(f"bench in.npy --level 0 --runs 1 --json {arguments}", **options)
        (workload,) = json.loads(out)["workloads"]
        for key in ("vertices", "triangles"):
            self.assertEqual(workload[key], self.mesh[key])
        return workload

    def test_every_method_and_experiment_is_timed(self):
        workload = self.only_workload("")
        self.assertCountEqual(workload["methods"],
                              ["scan", "scan-cell", "atomic", "atomic-grouped"])
        where_subgroups_are = {"atomic-grouped-subgroups", "atomic-per-subgroup"}
        self.assertCountEqual(workload["experiments"].keys() - where_subgroups_are,
                              ["atomic-no-stores", "atomic-no-stores-work-kept", "scan-cell-loop",
                               "atomic-grouped-loop"])
        self.assertIn("write_vertices", workload["methods"]["scan"]["passes_ms"])
        for method in workload["methods"].values():
            self.assertAlmostEqual(method["floor_ratio"] * workload["floor_ms"],
                                   method["median_ms"])

    def test_the_sections_on_bounded_fields_run(self):
        out, _ = self.output_of("bench --only animation,resolution --runs 1 --json")
        sections = json.loads(out)["sections"]
        self.assertEqual([len(sections[name]) for name in ("animation", "resolution")], [3, 4])

    def test_the_world_is_measured(self):
        out, _ = self.output_of("bench --only world --runs 1 --json")
        (figures,) = json.loads(out)["sections"]["world"]
        for key in ("gpu_bytes", "triangles", "first_picture_ms", "update_gpu_p99_ms",
                    "update_cpu_p99_ms", "brush_ms"):
            self.assertGreater(figures[key], 0, key)

    def test_the_cpu_needs_no_gpu(self):
        self.only_workload("--device cpu --threads 2", env=WITHOUT_GPU)

    def test_an_unknown_workload_is_named(self):
        self.check_fails("bench --device cpu --only spere-512", "named spere-512")
