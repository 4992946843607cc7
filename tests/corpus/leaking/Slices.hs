-- A short slice of each buffer keeps the whole buffer.
-- Cause: ARR_WORDS|PINNED
import Control.Monad
import qualified Data.ByteString as Bytes
import Work

main :: IO ()
main = foldM keep [] [1 .. 4000] >>= print . sum . map Bytes.length
  where
    keep headers i = let header = Bytes.take 8 (Bytes.replicate 8000 (fromIntegral (work 1200 i)))
                      in header `seq` pure (header : headers)
