-- Two threads compute, and one of them has all the live data, in a list.
import Control.Concurrent
import Control.Monad
import Data.List (foldl')
import Work

main :: IO ()
main = do
  done <- newEmptyMVar
  _ <- forkOn 1 (putMVar done $! foldl' (+) 0 (map (work 10) [1 .. 400000]))
  _ <- forkOn 0 $ do
    forM_ [1 .. 40] $ \b -> print (foldl' (+) 0 (reverse (map hash [b .. b + 200000])))
    putMVar done 0
  replicateM_ 2 (takeMVar done >>= print)
