// Draws a stage's views with SDL.

#pragma once

#include <SDL.h>

#include "game.hpp"

class Painter {
public:
    // The renderer frees the textures that this makes.
    explicit Painter(SDL_Renderer *renderer);

    void paint(const Game &game) const;

private:
    void paint(const twl::View<float> &view, const twl::Bank<> &bank) const;

    SDL_Renderer *renderer_;
    SDL_Texture *sheet_, *white_;
};
