// A baked robot with states, sprites and a health bar. The arrows walk, space jumps, and H hurts.
//
//     robot                  opens a window
//     robot KEYS OUT.bmp     plays a tenth of a second for each letter of KEYS, and saves the screen:
//                            < and > walk, | stops, ^ jumps, h hurts, and any other waits

#include <cstdio>

#include "painter.hpp"

using namespace std::chrono_literals;

namespace {

constexpr int zoom = 4;

void press(Game &game, char key) {
    switch (key) {
    case '<': return game.walk(-1);
    case '>': return game.walk(1);
    case '|': return game.walk(0);
    case '^': return game.jump();
    case 'h': return game.hurt();
    }
}

char key_of(const SDL_Event &event) {
    if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) return 0;
    const SDL_Keycode code = event.key.keysym.sym;
    if (code == SDLK_LEFT || code == SDLK_RIGHT) {
        const Uint8 *held = SDL_GetKeyboardState(nullptr);
        return "<|>"[1 + held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]];
    }
    return event.type == SDL_KEYUP ? 0 : code == SDLK_SPACE ? '^' : code == SDLK_h ? 'h' : 0;
}

void play(Game &game, const Painter &painter, SDL_Renderer *renderer) {
    for (twl_ticker ticker = twl_ticker_millis(SDL_GetTicks(), 0);; SDL_Delay(1)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
            press(game, key_of(event));
        }
        if (twl_ticks step; twl_ticker_step(&ticker, SDL_GetTicks(), &step) == TWL_OK) game.advance(twl::Ticks(step));
        painter.paint(game);
        SDL_RenderPresent(renderer);
    }
}

bool save_screen(SDL_Renderer *renderer, const char *path) {
    const Uint32 format = SDL_PIXELFORMAT_BGR24;
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, Game::width * zoom, Game::height * zoom, 24, format);
    const bool is_saved = shot && SDL_RenderReadPixels(renderer, nullptr, format, shot->pixels, shot->pitch) == 0 &&
                          SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return is_saved;
}

int fail() {
    std::fprintf(stderr, "robot: %s\n", SDL_GetError());
    return 1;
}

} // namespace

int main(int count, char **arguments) {
    if (count != 1 && count != 3) {
        std::fputs("usage: robot [KEYS OUT.bmp]\n", stderr);
        return 2;
    }
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail();
    std::atexit(SDL_Quit);
    if (SDL_CreateWindowAndRenderer(Game::width * zoom, Game::height * zoom, 0, &window, &renderer) != 0) return fail();
    SDL_RenderSetScale(renderer, zoom, zoom);

    Game game;
    const Painter painter(renderer);
    if (count == 1) {
        play(game, painter, renderer);
        return 0;
    }
    for (const char key : std::string_view(arguments[1])) {
        press(game, key);
        game.advance(100ms);
    }
    painter.paint(game);
    return save_screen(renderer, arguments[2]) ? 0 : fail();
}
