#include "engine/field/glsl/compiler_log.hpp"
#include "engine/field/glsl/entry.hpp"
#include "engine/field/glsl/outline.hpp"
#include "engine/field/glsl/user_glsl.hpp"
#include "tests/support/catch.hpp"

namespace isomarch::test {

using Words = std::vector<glsl::Token>;

TEST_CASE("code is cut into words and signs, around its comments and directives") {
    const std::string code =
        glsl::without_comments("a_1+=/* x // */.5; // y /*\n# define b \\\r\n c\nd /* open");
    CHECK(glsl::statement_tokens_of(code) == Words{"a_1", "+", "=", ".", "5", ";", "d"});
    REQUIRE(glsl::directives_of(code).size() == 1);
    CHECK(glsl::directives_of(code)[0].name == "define");
    CHECK(glsl::directives_of(code)[0].text == "# define b \\\r\n c");
}

TEST_CASE("a stage's variables are dropped, and parameters stay") {
    const std::string kept = glsl::needed_by(
        "f", "layout(location = 0) centroid out vec4 a, b;\nvoid f(in float x, out float y);");
    CHECK(glsl::tokens_of(kept) ==
          Words{"void", "f", "(", "in", "float", "x", ",", "out", "float", "y", ")", ";"});
}

TEST_CASE("a macro before a stage's variable stays, and one that holds it is emptied") {
    const std::string kept =
        glsl::needed_by("", "A\nout vec4 a;\nB(1)\nin vec2 b;\n#define C out vec4 c;");
    CHECK(glsl::tokens_of(kept) == Words{"A", "B", "(", "1", ")", "#", "define", "C"});
}

TEST_CASE("a customary name picks the scene, however the head is spaced") {
    const std::string name =
        GENERATE("sceneSDF", "get_world_dist", "mapScene", "DE", "GetDistance");
    const std::string gap(500, ' ');
    const std::string code = "float scenery(vec3 p) {} vec2" + gap + name + gap + "(in" + gap +
                             "highp vec3 p" + gap + ")" + gap + "{}";
    CHECK(glsl::choose_entry(code, {}, "file") == name);
}

TEST_CASE("a range belongs to the uniform on its line") {
    const UserGlsl code("file", "float size = 1.0; // range: 7 8\r\n"
                                "uniform float wide,\r\n size; //Range : (0, 2)\r\n");
    CHECK(code.annotation("range", 2, "size") == std::vector{0.0, 2.0});
    CHECK_FALSE(code.annotation("range", 2, "wide"));
}

TEST_CASE("candidates are announced only if some follow") {
    const std::string call = "0:3(1): error: no matching function; candidates are:\n";
    const auto announces = [](const std::string& log, int last_line) {
        return glsl::with_user_lines(log, "my.glsl", last_line, "").find("candidates") !=
               std::string::npos;
    };
    CHECK(announces(call + "0:3(1): error:    float f(vec3)\n", 3));
    CHECK_FALSE(announces(call + "0:3(1): error:    float f(vec3)\n", 2));
    CHECK_FALSE(announces(call + "0:3(1): error: type mismatch\n", 3));
    CHECK_FALSE(announces(call, 3));
}

TEST_CASE("each driver's places become the user's file and line") {
    const std::string place = GENERATE("0:12(5):", "0(12) :", "ERROR: 0:12:");
    const std::string log = "sample does not compile:\n" + place + " wrong\n  more\n";
    CHECK(glsl::with_user_lines(log, "my.glsl", 12, "advice") == "\nmy.glsl:12: wrong\n  more");
    CHECK(glsl::with_user_lines(log, "my.glsl", 11, "advice") == "\nmy.glsl: wrong\nadvice");
}

} // namespace isomarch::test
