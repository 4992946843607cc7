-- modifyIORef piles up additions, which are forced at the very end.
-- Cause: THUNK|LazyCounter.hs:1[0-3]
import Control.Monad
import Data.IORef
import Work

main :: IO ()
main = do
  total <- newIORef (0 :: Integer)
  forM_ [1 .. 400000] $ \i -> do
    let n = work 12 i
    n `seq` modifyIORef total (add n)
  readIORef total >>= print

add :: Int -> Integer -> Integer
add n sofar = sofar + fromIntegral n
{-# NOINLINE add #-}
