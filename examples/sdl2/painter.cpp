#include "painter.hpp"

#include <cmath>
#include <vector>

#include "sheet.hpp"

namespace {

constexpr double degrees_per_radian = 57.29577951308232;
// One pixel would not do: SDL's software renderer clips to whole pixels of the texture.
constexpr int white_size = 64;

SDL_Texture *make_texture(SDL_Renderer *renderer, const uint32_t *pixels, int width, int height) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, nullptr, pixels, width * int{sizeof *pixels});
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

SDL_Rect in_pixels(const twl::Rect<float> &rect) {
    const auto nearest = [](float place) { return static_cast<int>(std::lround(place)); };
    const int left = nearest(rect.min.x), top = nearest(rect.min.y);
    return {left, top, nearest(rect.max.x) - left, nearest(rect.max.y) - top};
}

} // namespace

Painter::Painter(SDL_Renderer *renderer) : renderer_(renderer) {
    uint32_t pixels[sheet_height * sheet_width];
    for (int index = 0; index < sheet_height * sheet_width; index++) {
        pixels[index] = color_of(sheet[index / sheet_width][index % sheet_width]);
    }
    const std::vector<uint32_t> white(white_size * white_size, 0xffffffff);
    sheet_ = make_texture(renderer, pixels, sheet_width, sheet_height);
    white_ = make_texture(renderer, white.data(), white_size, white_size);
}

void Painter::paint(const Game &game) const {
    const uint32_t sky = game.background();
    SDL_SetRenderDrawColor(renderer_, Uint8(sky >> 16), Uint8(sky >> 8), Uint8(sky), SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_);
    twl::View<float> room[Game::most_nodes];
    for (const twl::View<float> &view : *game.stage().views(room)) {
        if (!view.has_size || view.picture == TWL_PICTURE_NONE) continue;
        const SDL_Rect scissor = view.has_scissor ? in_pixels(*game.stage().scissor(view.node)) : SDL_Rect{};
        // To SDL an empty one would mean none.
        if (view.has_scissor && SDL_RectEmpty(&scissor)) continue;
        SDL_RenderSetClipRect(renderer_, view.has_scissor ? &scissor : nullptr);
        paint(view, game.bank());
    }
}

// SDL takes a size, an angle and a flip, which can say all that a transform does but skew.
void Painter::paint(const twl::View<float> &view, const twl::Bank<> &bank) const {
    const twl::Point<float> across = view.transform.x_axis, down = view.transform.y_axis;
    const float width = (view.rect.max.x - view.rect.min.x) * std::hypot(across.x, across.y);
    const float height = (view.rect.max.y - view.rect.min.y) * std::hypot(down.x, down.y);
    // The middle of its bounds would not do, since a scissor cuts those.
    const float x = (view.rect.min.x + view.rect.max.x) / 2, y = (view.rect.min.y + view.rect.max.y) / 2;
    const SDL_FRect place = {view.transform.origin.x + x * across.x + y * down.x - width / 2,
                             view.transform.origin.y + x * across.y + y * down.y - height / 2, width, height};
    const double angle = std::atan2(-down.x, down.y) * degrees_per_radian;
    const SDL_RendererFlip flip = across.x * down.y < across.y * down.x ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE;

    SDL_Texture *texture = white_;
    SDL_Rect frame = {0, 0, white_size, white_size};
    if (view.picture == TWL_PICTURE_IMAGE) {
        const twl::Result<twl_image> image = bank.image(view.image);
        // An edit may have taken it away.
        if (!image) return;
        texture = sheet_;
        frame = {image->frame[0], image->frame[1], image->frame[2], image->frame[3]};
    }
    SDL_SetTextureColorMod(texture, view.tint[0], view.tint[1], view.tint[2]);
    SDL_SetTextureAlphaMod(texture, Uint8(view.opacity * SDL_ALPHA_OPAQUE));
    SDL_RenderCopyExF(renderer_, texture, &frame, &place, angle, nullptr, flip);
}
