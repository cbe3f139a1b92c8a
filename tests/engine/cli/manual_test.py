"""The help's examples, the man page and the shells' completion."""
import re
import shlex
import subprocess

from program import ISOMARCH, ProgramTest


def printed(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options)


class ManualTest(ProgramTest):
    def test_the_examples_have_only_options_that_exist(self):
        examples = re.findall(r"^  isomarch (mesh .*)", printed(ISOMARCH, "mesh", "--help").stdout,
                              re.M)
        self.assertGreater(len(examples), 3)
        for example in examples:
            result = subprocess.run([ISOMARCH, *shlex.split(example)], cwd=self.folder,
                                    capture_output=True, text=True)
            self.assertEqual(result.returncode, 1, result.stderr)
            self.assertIn("No such file", result.stderr)

    def test_the_man_page_has_every_option(self):
        page = printed("groff", "-man", "-Tascii", "-P-cbou", "-ww",
                       input=printed(ISOMARCH, "--generate", "man").stdout)
        self.assertEqual(page.stderr, "")
        for command in "mesh", "info", "check", "bench", "devices":
            self.assertIn(f"\nisomarch {command}\n", page.stdout)
            for flag in re.findall(r"--[a-z-]+", printed(ISOMARCH, command, "--help").stdout):
                self.assertRegex(page.stdout, rf"\n {{7}}(-\w,)?{flag}\b")

    def test_bash_completes_commands_options_and_their_words(self):
        script = printed(ISOMARCH, "--generate", "bash").stdout

        def offers(*words):
            call = ('compopt() { echo no-files; }; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                    '_isomarch "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
            return printed("bash", "-c", script + call, "", "isomarch", *words).stdout.split()

        self.assertEqual(offers("me"), ["no-files", "mesh"])
        self.assertEqual(offers("mesh", "a.nii", "--sm"), ["no-files", "--smooth"])
        self.assertEqual(offers("check", "--sm"), ["no-files"])
        self.assertEqual(offers("check", ""), [])
        self.assertEqual(offers("mesh", "--raw-type", "=", "f"),
                         ["no-files", "float16", "float32", "float64"])
        self.assertEqual(offers("mesh", "--label", ""), ["no-files", "nonzero", "all"])
        self.assertEqual(offers("mesh", "-o", ""), [])
