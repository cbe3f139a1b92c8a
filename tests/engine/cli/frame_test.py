from meshes import READERS, model_in, read_parts
from program import BALL, ProgramTest, depth_in_ball

IN_MM = 'space units: "mm" "mm" "mm"\n'


class Frames(ProgramTest):
    def save_ball(self, space="RAS", more=IN_MM):
        """Its middle is at 10, 20, 30."""
        self.save_nrrd("in.nrrd", depth_in_ball(13, 4.5), space, origin=(4, 14, 24), more=more)

    def middle_of(self, options, warning=None, name="a.ply"):
        report = self.report(f"mesh in.nrrd --level 0 {options} -o {name}", warning)
        part, = read_parts(self.folder / name)
        self.assertGreater(part.volume(), 0)
        self.check_close([part.positions.min(0), part.positions.max(0)], report["bounds"], 1e-2)
        return part.positions.mean(0, "f8")

    def test_frames_are_converted(self):
        for space, option, middle in (("RAS", "lps", (-10, -20, 30)), ("LPS", "lps", (10, 20, 30)),
                                      ("LAS", "ras", (-10, 20, 30))):
            self.save_ball(space)
            self.check_close(self.middle_of(f"--space {option}"), middle, 1e-3)
            self.assertIn(f"SPACE={option.upper()}".encode(), self.files()["a.ply"])
        self.save("in.npy", depth_in_ball(13, 4.5))
        self.check_fails("mesh in.npy --space ras -o b.ply", "which way")

    def test_every_format_records_the_frame_unless_it_is_turned(self):
        self.save_ball()
        for ending in [*READERS, "stl"]:
            for options, is_marked in (("--up z", True), ("--up y", False)):
                self.report(f"mesh in.nrrd --level 0 --units m {options} -o a.{ending}",
                            "lying down" if ending == "glb" and is_marked else None)
                path = self.folder / f"a.{ending}"
                text = ("".join(model_in(path).itertext()) if ending == "3mf"
                        else str(path.read_bytes()))
                self.assertEqual("SPACE=RAS" in text, is_marked, ending)

    def test_units_are_converted_or_said_to_be_missing(self):
        self.save_ball()
        self.check_close(self.middle_of("--units in") * 25.4, (10, 20, 30), 1e-3)
        self.check_close(self.middle_of("--units cm --scale 2", name="a.3mf"), (2, 4, 6), 1e-3)
        for options, unit in (("--units um", "micron"), ("--scale 0.1", "millimeter"),
                              ("--for print --scale 1000", "millimeter")):
            self.report(f"mesh in.nrrd --level 0 {options} -o a.3mf")
            self.assertEqual(model_in(self.folder / "a.3mf").get("unit"), unit)
        self.save_ball(more="")
        self.check_fails("mesh in.nrrd --units m -o b.ply", "has no unit")
        self.check_close(self.middle_of("--for gltf", "taken to be in mm"),
                         (0.01, 0.03, -0.02), 1e-6)

    def test_a_glb_that_will_look_wrong_says_so(self):
        self.save_ball()
        self.middle_of("", "1000 times its size and lying down; --for gltf", "a.glb")
        self.middle_of("--units cm --up y", "100 times its size;", "a.glb")
        self.middle_of("--scale 0.001", "show this lying down", "a.glb")
        self.check_close(self.middle_of("--for gltf", name="a.glb"), (0.01, 0.03, -0.02), 1e-6)

    def test_an_empty_glb_has_the_mesh_and_the_buffer_that_readers_want(self):
        self.save_ball()
        self.report("mesh in.nrrd --level 99 --for gltf -o a.glb", "empty")
        self.assertEqual(read_parts(self.folder / "a.glb"), [])
        self.assertEqual(self.files()["a.glb"][-20:], b"\x0c\0\0\0BIN\0" + bytes(12))

    def test_a_field_for_print_stands_on_z_and_is_closed(self):
        self.save("in.glsl", BALL)
        report = self.report("mesh in.glsl --resolution 20 --bounds -1,0,-1,1,1,1 --for print "
                             "-o a.3mf", "has no unit")
        self.assertTrue(report["closed"])
        self.check_close(report["bounds"], [[-0.5, -0.5, 0], [0.5, 0.5, 0.5]], 0.02)
