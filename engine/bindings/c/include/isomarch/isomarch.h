/* Isomarch for C99, and for the languages that call C. The rules for all calls are in c/base.h. */
#ifndef ISOMARCH_H
#define ISOMARCH_H

#include <isomarch/c/base.h>
#include <isomarch/c/context.h>
#include <isomarch/c/field.h>
#include <isomarch/c/job.h>
#include <isomarch/c/mesh.h>
#include <isomarch/c/mesh_file.h>
#include <isomarch/c/surface.h>
#include <isomarch/c/volume.h>
#include <isomarch/c/world.h>

#endif
